// Text to glyphs, and glyphs to lines. Lengths are in ems, so a text is shaped once for all sizes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "helio/ui/font.hpp"

namespace helio::ui {

using Fonts = std::vector<std::shared_ptr<const Font>>;

struct ShapedText {
  /// One of the text's UTF-16 units. The characters of a ligature share its advance.
  struct Unit {
    float advance = 0;
    std::uint8_t level = 0;
    bool starts_character = false;
    bool may_start_line = false;
    bool is_space = false;
    bool ends_line = false;
  };

  struct Glyph {
    const Font* font = nullptr;
    std::uint32_t id = 0;
    // The units of its cluster.
    std::size_t begin = 0;
    std::size_t end = 0;
    Vec2 offset{0};  ///< From the cluster's left on the baseline, with Y down.
  };

  Fonts fonts;
  std::vector<Unit> units;
  std::vector<Glyph> glyphs;  ///< By `begin`.
  bool right_to_left = false;
  char32_t missing = 0;  ///< The first character that no font has.
};

/// Each character is drawn by the first of `fonts` that has it. `language` is a BCP 47 tag.
ShapedText shape(std::u16string_view text, Fonts fonts, std::string_view language);

/// A range of units, without the spaces at which it was broken.
struct Line {
  std::size_t begin = 0;
  std::size_t end = 0;
  float width = 0;
};

/// At least one. A word that is wider than `width` is broken between its characters.
std::vector<Line> wrap(const ShapedText& text, float width);
/// All of it as one line, with its spaces.
Line whole_line(const ShapedText& text);

/// Where the left of each of a line's units is.
std::vector<float> place_units(const ShapedText& text, const Line& line);
/// Where the caret is, if it is before this unit of the whole line.
float caret_at(const ShapedText& text, std::span<const float> places, std::size_t unit);

}  // namespace helio::ui
