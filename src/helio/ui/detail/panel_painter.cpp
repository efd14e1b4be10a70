// The part of `Painter` that draws the developer's panel.
#include <ranges>

#include "helio/ui/detail/painter.hpp"
#include "helio/ui/detail/unicode.hpp"

namespace helio::ui {
namespace {

constexpr Color panel_back{0.004F, 0.006F, 0.01F, 0.93F};
constexpr Color panel_accent{0.2F, 0.6F, 1, 1};
/// By `Severity`.
constexpr std::array<Color, 3> panel_inks = {
    {{0.75F, 0.78F, 0.8F, 1}, {1, 0.7F, 0.15F, 1}, {1, 0.25F, 0.2F, 1}}};

}  // namespace

void Painter::paint_panel(const DebugPanel& panel, Vec2 window) {
  const Style style;
  Element pen{.style = &style, .em = std::max(std::round(window.y / 42), 13.0F)};
  pen.clip = {Vec2(0), window};
  const float row = pen.line_height();
  const float margin = std::round(row / 3);
  const auto take = [&](std::u16string_view words) {
    pen.text = &layout_.resources().shaped(words, {}, {});
  };

  if (!panel.status.empty()) {
    const float top = window.y - row - 2 * margin;
    add(pen, {.area = {{0, top}, window}, .color = panel_back});
    add(pen, {.area = {{0, top}, {std::round(panel.progress.value_or(0) * window.x), top + 3}},
              .color = panel_accent});
    take(to_utf16(panel.status));
    add_line(pen, whole_line(*pen.text), {margin, top + margin}, panel_inks.front(), pen.clip);
  }
  if (!panel.is_open()) {
    return;
  }
  const float bottom = std::round(0.45F * window.y);
  add(pen, {.area = {Vec2(0), {window.x, bottom}}, .color = panel_back});
  float y = bottom - margin - row;
  add(pen, {.area = {{0, y - margin}, {window.x, y - margin + 1}}, .color = panel_accent});

  constexpr std::u16string_view prompt = u"> ";
  take(std::u16string(prompt) + panel.editor().shown());
  const Line typed = whole_line(*pen.text);
  const float caret = pen.em * caret_at(*pen.text, place_units(*pen.text, typed),
                                        prompt.size() + panel.editor().caret());
  const float left = std::min(margin, window.x - margin - caret);
  add_line(pen, typed, {left, y}, Color(), pen.clip);
  add(pen, {.area = {{std::round(left + caret), y}, {std::round(left + caret) + 2, y + row}},
            .color = panel_accent});

  y -= 2 * margin;
  for (const auto& [severity, words] : std::views::reverse(panel.output())) {
    take(to_utf16(words));
    for (const Line& line :
         std::views::reverse(wrap(*pen.text, (window.x - 2 * margin) / pen.em))) {
      add_line(pen, line, {margin, y -= row}, panel_inks[std::to_underlying(severity)], pen.clip);
    }
    if (y < 0) {
      break;
    }
  }
}

}  // namespace helio::ui
