#include "helio/ui/detail/shaping.hpp"

#include <hb.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include "helio/ui/detail/unicode.hpp"

namespace helio::ui {
namespace {

/// Characters that HarfBuzz can shape in one go.
struct Run {
  std::size_t begin = 0;
  std::size_t end = 0;
  const Font* font = nullptr;
  hb_script_t script = HB_SCRIPT_COMMON;
  std::uint8_t level = 0;
};

std::u32string code_points_of(std::u16string_view text) {
  std::u32string points;
  for (std::size_t at = 0; at < text.size();) {
    char32_t point = 0;
    U16_NEXT(text, at, text.size(), point);
    points += point;
  }
  return points;
}

bool has_property(char32_t point, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(point), property) != 0;
}

/// A letter keeps its marks in one font, if any has them all.
const Font* font_for(const std::u32string& character, ShapedText& text) {
  for (const std::u32string& needed : {character, character.substr(0, 1)}) {
    for (const auto& font : text.fonts) {
      if (std::ranges::all_of(needed, [&](char32_t point) {
            return font->has(point) || has_property(point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
          })) {
        return font.get();
      }
    }
  }
  // HarfBuzz makes any kind of space from the plain one.
  if (text.missing == 0 && !has_property(character.front(), UCHAR_WHITE_SPACE)) {
    text.missing = character.front();
  }
  return text.fonts.back().get();
}

std::vector<Run> find_runs(std::u16string_view source, ShapedText& text) {
  std::vector<Run> runs;
  for (const auto [begin, end] : std::views::pairwise(character_bounds(source))) {
    const std::u32string character = code_points_of(source.substr(begin, end - begin));
    const char32_t first = character.front();
    ShapedText::Unit& unit = text.units[begin];
    unit.starts_character = true;
    if (std::u32string_view(U"\n\r\v\f\x85\u2028\u2029").contains(first)) {
      for (ShapedText::Unit& each : std::span(text.units).subspan(begin, end - begin)) {
        each.is_space = true;
      }
      text.units[end - 1].ends_line = true;
      continue;
    }
    unit.is_space = u_isWhitespace(static_cast<UChar32>(first)) != 0;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), first);
    script = script == HB_SCRIPT_INHERITED ? HB_SCRIPT_COMMON : script;
    const Font* const font = font_for(character, text);
    Run* const last = runs.empty() ? nullptr : &runs.back();
    if (last != nullptr && last->end == begin && last->font == font && last->level == unit.level &&
        (script == last->script || script == HB_SCRIPT_COMMON ||
         last->script == HB_SCRIPT_COMMON)) {
      last->end = end;
      last->script = script != HB_SCRIPT_COMMON ? script : last->script;
    } else {
      runs.push_back({begin, end, font, script, unit.level});
    }
  }
  return runs;
}

/// Gives each glyph its cluster's end, and shares each cluster's advance among its characters.
void close_clusters(const Run& run, std::span<ShapedText::Glyph> glyphs, ShapedText& text) {
  std::ranges::stable_sort(glyphs, {}, &ShapedText::Glyph::begin);
  std::size_t begin = run.end;
  std::size_t end = run.end;
  for (ShapedText::Glyph& glyph : std::views::reverse(glyphs)) {
    if (glyph.begin != begin) {
      end = std::exchange(begin, glyph.begin);
      const std::span units = std::span(text.units).subspan(begin, end - begin);
      const auto count = std::ranges::count(units, true, &ShapedText::Unit::starts_character);
      const float share = units.front().advance / static_cast<float>(std::max(count, 1L));
      for (ShapedText::Unit& unit : units) {
        unit.advance = unit.starts_character || (count == 0 && &unit == units.data()) ? share : 0;
      }
    }
    glyph.end = end;
  }
}

void shape_run(std::u16string_view source, const Run& run, std::string_view language,
               ShapedText& text) {
  const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> owner(hb_buffer_create(),
                                                                   hb_buffer_destroy);
  hb_buffer_t* const buffer = owner.get();
  hb_buffer_add_utf16(buffer, reinterpret_cast<const std::uint16_t*>(source.data()),
                      static_cast<int>(source.size()), static_cast<unsigned>(run.begin),
                      static_cast<int>(run.end - run.begin));
  hb_buffer_set_direction(buffer, run.level % 2 != 0 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, run.script);
  hb_buffer_set_language(
      buffer, hb_language_from_string(language.data(), static_cast<int>(language.size())));
  hb_shape(run.font->shaper(), buffer, nullptr, 0);

  unsigned count = 0;
  const hb_glyph_info_t* const infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* const moves = hb_buffer_get_glyph_positions(buffer, nullptr);
  const float em = run.font->units_per_em();
  for (unsigned index = 0; index < count; ++index) {  // From left to right.
    const hb_glyph_position_t& move = moves[index];
    float& pen = text.units[infos[index].cluster].advance;
    text.glyphs.push_back({.font = run.font,
                           .id = infos[index].codepoint,
                           .begin = infos[index].cluster,
                           .offset = Vec2(pen, 0) + Vec2(move.x_offset, -move.y_offset) / em});
    pen += static_cast<float>(move.x_advance) / em;
  }
  close_clusters(run, std::span(text.glyphs).last(count), text);
}

Line line_of(const ShapedText& text, std::size_t begin, std::size_t end) {
  Line line{begin, end};
  for (std::size_t at = begin; at < end; ++at) {
    line.width += text.units[at].advance;
  }
  return line;
}

Line trimmed_line(const ShapedText& text, std::size_t begin, std::size_t end) {
  while (end > begin && text.units[end - 1].is_space) {
    --end;
  }
  return line_of(text, begin, end);
}

}  // namespace

ShapedText shape(std::u16string_view text, Fonts fonts, std::string_view language) {
  const Directions directions = directions_of(text);
  ShapedText shaped{.fonts = std::move(fonts), .right_to_left = directions.right_to_left};
  for (const std::uint8_t level : directions.levels) {
    shaped.units.push_back({.level = level});
  }
  for (const std::size_t at : line_bounds(text)) {
    if (at < text.size()) {
      shaped.units[at].may_start_line = true;
    }
  }
  // Fonts have no glyph for a tab.
  std::u16string spaced(text);
  std::ranges::replace(spaced, u'\t', u' ');
  for (const Run& run : find_runs(spaced, shaped)) {
    shape_run(spaced, run, language, shaped);
  }
  return shaped;
}

std::vector<Line> wrap(const ShapedText& text, float width) {
  std::vector<Line> lines;
  std::size_t begin = 0;
  std::size_t last_break = 0;
  float pen = 0;
  for (std::size_t at = 0; at < text.units.size(); ++at) {
    const ShapedText::Unit& unit = text.units[at];
    last_break = unit.may_start_line ? at : last_break;
    while (at > begin && unit.starts_character && !unit.is_space && pen + unit.advance > width) {
      const std::size_t end = last_break > begin ? last_break : at;
      lines.push_back(trimmed_line(text, std::exchange(begin, end), end));
      pen = line_of(text, begin, at).width;
    }
    pen += unit.advance;
    if (unit.ends_line) {
      lines.push_back(trimmed_line(text, std::exchange(begin, at + 1), at));
      pen = 0;
    }
  }
  lines.push_back(trimmed_line(text, begin, text.units.size()));
  return lines;
}

Line whole_line(const ShapedText& text) {
  return line_of(text, 0, text.units.size());
}

std::vector<float> place_units(const ShapedText& text, const Line& line) {
  const std::span units = std::span(text.units).subspan(line.begin, line.end - line.begin);
  std::vector<float> places(units.size());
  float pen = 0;
  for (const std::int32_t index :
       visual_order({std::from_range, std::views::transform(units, &ShapedText::Unit::level)})) {
    places[index] = std::exchange(pen, pen + units[index].advance);
  }
  return places;
}

float caret_at(const ShapedText& text, std::span<const float> places, std::size_t unit) {
  if (places.empty()) {
    return 0;
  }
  // It trails the character before it, where there is one.
  std::size_t beside = std::max<std::size_t>(std::min(unit, places.size()), 1) - 1;
  while (beside > 0 && !text.units[beside].starts_character) {
    --beside;
  }
  const bool on_the_right = (unit > 0) == (text.units[beside].level % 2 == 0);
  return places[beside] + (on_the_right ? text.units[beside].advance : 0);
}

}  // namespace helio::ui
