// The arithmetic of layout. Widths come first, since the height of a text depends on its width.
#pragma once

#include "helio/ui/detail/layout.hpp"

namespace helio::ui {

/// Gives each element its `area` and `lines`, as if no list were scrolled. Those with no parent
/// have their areas already. O(elements + text).
void arrange(std::span<Element> elements);

}  // namespace helio::ui
