// The words that a `Text` shows: its translation, with values and bindings filled in.
#pragma once

#include <unordered_map>

#include "helio/input/input.hpp"
#include "helio/ui/components.hpp"

namespace helio::ui {

/// A table whose rows have a `key`, and a member for each language.
class Strings {
 public:
  static Result<Strings> decode(ByteSpan cooked_table);

  /// In `language`; or else in what that is a kind of, as `zh` is of `zh-CN`; or else in the first
  /// language that the row has. None if there is no such row.
  [[nodiscard]] std::optional<std::string> find(const std::string& key,
                                                std::string_view language) const;

 private:
  std::unordered_map<std::string, Value> rows_;
};

struct Wording {
  const Strings& strings;
  std::string_view language;
  const Input& input;

  /// A key that has no row is shown as itself.
  [[nodiscard]] std::string of(const Text& text) const;

 private:
  /// `name` is what is between the braces.
  [[nodiscard]] std::optional<std::string> placeholder(std::string_view name,
                                                       const Value& values) const;
  [[nodiscard]] std::optional<std::string> controls_of(std::string_view name) const;
  [[nodiscard]] std::string label(const Binding& binding) const;
};

}  // namespace helio::ui
