// The lines, words and numbers that OBJ and MTL share.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "helio/core/error.hpp"

namespace helio::foreign {

/// Goes through a file's statements, with continued lines joined, and comment lines left out.
class Statements {
 public:
  explicit Statements(std::string_view file) : unread_(file) {}

  /// Moves to the next. Returns whether there is one.
  bool next();

  [[nodiscard]] Place place() const { return {first_line_}; }
  [[nodiscard]] std::string_view keyword() const { return words_.front(); }
  /// The words after the keyword, up to one that starts with `#`.
  [[nodiscard]] std::span<const std::string_view> values() const;
  /// The same, up to a `#` that stands alone, since a file may be called `Map #1.png`.
  [[nodiscard]] std::span<const std::string_view> file_words() const;
  /// All that follows the keyword.
  [[nodiscard]] std::string_view name() const;

 private:
  void join_lines();

  std::string_view unread_;
  std::uint32_t lines_read_ = 0;
  std::uint32_t first_line_ = 0;
  std::string line_;
  std::vector<std::string_view> words_;  ///< In `line_`.
};

/// The file that these words of one statement name: with their spaces, without quotes, with `/`.
std::string path_of_words(std::span<const std::string_view> words);

/// It may have a `+`, or a comma for its point; and may be infinite or not a number.
std::optional<double> decimal_in(std::string_view word);

/// Whether `append_decimal` can write it.
bool is_writable(double number);
/// After a space, and with no exponent.
void append_decimal(std::string& out, double number);

}  // namespace helio::foreign
