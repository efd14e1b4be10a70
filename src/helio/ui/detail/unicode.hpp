// What the UI asks of ICU. Text is UTF-8 in components, and UTF-16 while it is shaped or edited.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace helio::ui {

/// What is not valid becomes U+FFFD.
std::u16string to_utf16(std::string_view utf8);
std::string to_utf8(std::u16string_view utf16);

// These two give places in the text, in order, from 0 to its length.
/// Between what a reader takes for characters, by UAX #29.
std::vector<std::size_t> character_bounds(std::u16string_view text);
/// Where a line may start, by UAX #14.
std::vector<std::size_t> line_bounds(std::u16string_view text);

struct Directions {
  std::vector<std::uint8_t> levels;  ///< Of each unit, by UAX #9. Odd is right to left.
  bool right_to_left = false;        ///< Of the first paragraph.
};

Directions directions_of(std::u16string_view text);
/// The indices of `levels`, from left to right.
std::vector<std::int32_t> visual_order(const std::vector<std::uint8_t>& levels);

}  // namespace helio::ui
