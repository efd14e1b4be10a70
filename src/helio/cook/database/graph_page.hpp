#pragma once

#include <string_view>

namespace helio {

/// The text of graph_page.html.
std::string_view graph_page();

}  // namespace helio
