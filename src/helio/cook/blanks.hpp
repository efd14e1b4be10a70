#pragma once

#include <algorithm>
#include <string_view>

namespace helio::cooking {

/// Without the spaces, tabs and line breaks at its ends.
inline std::string_view without_blanks(std::string_view words) {
  constexpr std::string_view blanks = " \t\r\n";
  words.remove_prefix(std::min(words.find_first_not_of(blanks), words.size()));
  return words.substr(0, words.find_last_not_of(blanks) + 1);
}

}  // namespace helio::cooking
