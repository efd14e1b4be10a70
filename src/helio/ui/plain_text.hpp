#pragma once

#include "helio/ui/detail/unicode.hpp"

namespace helio::ui {

/// What is not valid becomes U+FFFD.
inline std::string valid_utf8(std::string_view bytes) {
  return to_utf8(to_utf16(bytes));
}

}  // namespace helio::ui
