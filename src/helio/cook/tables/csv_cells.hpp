// Splits CSV into cells: RFC 4180, with any separator and any kind of line break.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "helio/core/error.hpp"

namespace helio::cooking {

inline constexpr std::size_t max_cells = 2'000'000;

struct Cell {
  std::string text;  ///< Without spaces at its ends, unless they were inside its quotes.
  Place place;
};
/// It ends at its last cell that is not empty, so a blank line has none.
using Row = std::vector<Cell>;

/// `source` is UTF-8 with no byte order mark, and starts on line `first_line`. Line breaks inside
/// quotes become `\n`.
Result<std::vector<Row>> split_cells(std::string_view source, char separator,
                                     std::uint32_t first_line);

}  // namespace helio::cooking
