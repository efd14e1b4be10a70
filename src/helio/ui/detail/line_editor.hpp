// The text, caret and selection of the field that is being typed in.
#pragma once

#include <string>

namespace helio::ui {

/// Places are indices of UTF-16 units, and always between whole characters.
class LineEditor {
 public:
  /// Unless it has this text already, it takes it, with the caret at the end.
  void follow(std::string_view value);
  [[nodiscard]] std::string value() const;

  /// In place of the selection. Line breaks and other control characters are left out, and so is
  /// what would make it longer than `max_length` characters.
  void type(std::string_view typed, std::size_t max_length);
  /// The selection, or else the character on one side of the caret.
  void erase(bool forwards);
  void step(bool forwards, bool selecting);
  /// To the nearest place that is not after this one.
  void move_to(std::size_t place, bool selecting);
  void select_all();
  /// What an input method has so far. It is shown at the caret, and is no part of the value.
  void compose(std::string_view so_far);

  /// With what is being composed.
  [[nodiscard]] std::u16string shown() const;
  [[nodiscard]] std::size_t caret() const { return caret_ + composed_.size(); }
  /// The selection, or else what is being composed, in `shown`.
  [[nodiscard]] std::pair<std::size_t, std::size_t> marked() const;

 private:
  [[nodiscard]] std::size_t next_place(bool forwards) const;
  void erase_selection();

  std::u16string text_;
  std::u16string composed_;
  std::size_t caret_ = 0;
  std::size_t anchor_ = 0;
};

}  // namespace helio::ui
