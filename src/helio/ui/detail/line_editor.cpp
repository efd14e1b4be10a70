#include "helio/ui/detail/line_editor.hpp"

#include <algorithm>

#include "helio/ui/detail/unicode.hpp"

namespace helio::ui {

void LineEditor::follow(std::string_view value) {
  if (std::u16string text = to_utf16(value); text != text_) {
    text_ = std::move(text);
    composed_.clear();
    caret_ = anchor_ = text_.size();
  }
}

std::string LineEditor::value() const {
  return to_utf8(text_);
}

void LineEditor::type(std::string_view typed, std::size_t max_length) {
  constexpr std::size_t most_units_in_character = 32;
  std::u16string added = to_utf16(typed);
  std::erase_if(added, [](char16_t unit) {
    return unit < u' ' || (unit >= 0x7F && unit < 0xA0) || unit == 0x2028 || unit == 0x2029;
  });
  composed_.clear();
  erase_selection();
  for (const auto [begin, end] : std::views::pairwise(character_bounds(added))) {
    std::u16string longer = text_;
    longer.insert(caret_, added, begin, end - begin);
    if (longer.size() > max_length && (longer.size() > most_units_in_character * max_length ||
                                       character_bounds(longer).size() - 1 > max_length)) {
      break;
    }
    text_ = std::move(longer);
    anchor_ = caret_ += end - begin;
  }
}

void LineEditor::erase_selection() {
  const std::size_t begin = std::min(caret_, anchor_);
  text_.erase(begin, std::max(caret_, anchor_) - begin);
  caret_ = anchor_ = begin;
}

std::size_t LineEditor::next_place(bool forwards) const {
  const std::vector<std::size_t> bounds = character_bounds(text_);
  if (forwards) {
    return caret_ < text_.size() ? *std::ranges::upper_bound(bounds, caret_) : caret_;
  }
  return caret_ > 0 ? *std::prev(std::ranges::lower_bound(bounds, caret_)) : 0;
}

void LineEditor::erase(bool forwards) {
  anchor_ = anchor_ == caret_ ? next_place(forwards) : anchor_;
  erase_selection();
}

void LineEditor::step(bool forwards, bool selecting) {
  const std::size_t edge = forwards ? std::max(caret_, anchor_) : std::min(caret_, anchor_);
  move_to(selecting || anchor_ == caret_ ? next_place(forwards) : edge, selecting);
}

void LineEditor::move_to(std::size_t place, bool selecting) {
  const std::vector<std::size_t> bounds = character_bounds(text_);
  caret_ = *std::prev(std::ranges::upper_bound(bounds, place));
  anchor_ = selecting ? anchor_ : caret_;
}

void LineEditor::select_all() {
  anchor_ = 0;
  caret_ = text_.size();
}

void LineEditor::compose(std::string_view so_far) {
  composed_ = to_utf16(so_far);
}

std::u16string LineEditor::shown() const {
  return std::u16string(text_).insert(caret_, composed_);
}

std::pair<std::size_t, std::size_t> LineEditor::marked() const {
  if (!composed_.empty()) {
    return {caret_, caret()};
  }
  return std::minmax(caret_, anchor_);
}

}  // namespace helio::ui
