#include "helio/ui/detail/wording.hpp"

#include "helio/asset/table_data.hpp"
#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"

namespace helio::ui {
namespace {

std::string as_words(const Value& value) {
  if (const auto* const string = value.as<std::string>()) {
    return *string;
  }
  if (const std::optional<std::int64_t> whole = value.integer()) {
    return text("{}", *whole);
  }
  if (const std::optional<double> number = value.number()) {
    // Six digits hide what a float adds to 0.1.
    return std::abs(*number) < 1e5 ? text("{:.6g}", *number) : text("{:.0f}", *number);
  }
  return value.as<bool>() != nullptr ? text("{}", *value.as<bool>()) : value.describe();
}

/// Language tags ignore case, and are often written with `_`.
std::string plain_name(std::string_view column) {
  std::string name(column);
  for (char& letter : name) {
    letter =
        letter == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return name;
}

/// Takes `mark` and a name of one of `Enum`'s values off the end of `name`, if they are there.
template <class Enum>
std::optional<Enum> take_suffix(std::string_view& name, char mark) {
  const std::size_t at = name.rfind(mark);
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  const Result<Enum> value = from_value<Enum>(name.substr(at + 1));
  name = value ? name.substr(0, at) : name;
  return value ? std::optional(*value) : std::nullopt;
}

}  // namespace

Result<Strings> Strings::decode(ByteSpan cooked_table) {
  const Value table = HELIO_TRY(decode_table(cooked_table));
  constexpr std::string_view wanted =
      "a table of strings has a column \"key\", and one for each language";
  if (table.as<Value::Array>() == nullptr) {
    return fail("{}", wanted);
  }
  Strings strings;
  for (Value row : table.elements()) {
    if (auto* const columns = row.as<Value::Object>()) {
      for (Value::Member& column : *columns) {
        column.key = plain_name(column.key);
      }
    }
    const std::optional<Value> key = row.take("key");
    if (!key) {
      return fail("row {} has no key: {}", strings.rows_.size() + 1, wanted);
    }
    if (!strings.rows_.emplace(as_words(*key), std::move(row)).second) {
      return fail("two rows have the key \"{}\"", as_words(*key));
    }
  }
  return strings;
}

std::optional<std::string> Strings::find(const std::string& key, std::string_view language) const {
  const auto row = rows_.find(key);
  if (row == rows_.end()) {
    return std::nullopt;
  }
  while (!language.empty()) {
    if (const Value* const words = row->second.find(plain_name(language))) {
      return as_words(*words);
    }
    const std::size_t last = language.find_last_of("-_");
    language = language.substr(0, last != std::string_view::npos ? last : 0);
  }
  return row->second.members().empty() ? "" : as_words(row->second.members().front().value);
}

std::string Wording::of(const Text& text) const {
  const std::string pattern =
      text.key.empty() ? text.text : strings.find(text.key, language).value_or(text.key);
  std::string words;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const std::size_t close = pattern[at] == '{' ? pattern.find_first_of("{}", at + 1) : at;
    const std::optional<std::string> filled =
        close != at && close != std::string::npos && pattern[close] == '}'
            ? placeholder(std::string_view(pattern).substr(at + 1, close - at - 1), text.values)
            : std::nullopt;
    words += filled.value_or(pattern.substr(at, 1));
    at = filled ? close : at;
  }
  return words;
}

std::optional<std::string> Wording::placeholder(std::string_view name, const Value& values) const {
  if (name.starts_with('@')) {
    return controls_of(name.substr(1));
  }
  const Value* const value = values.find(name);
  if (value == nullptr) {
    return std::nullopt;
  }
  const Value* const key = value->find("key");
  return key != nullptr ? strings.find(as_words(*key), language).value_or(as_words(*key))
                        : as_words(*value);
}

std::optional<std::string> Wording::controls_of(std::string_view name) const {
  const DeviceKind usual =
      input.last_device() == DeviceKind::Pad ? DeviceKind::Pad : DeviceKind::Keys;
  std::int32_t player = 1;
  if (name.size() > 2 && name[name.size() - 2] == '#') {
    player = name.back() - '0';
    name.remove_suffix(2);
  }
  const DeviceKind device = take_suffix<DeviceKind>(name, ':').value_or(usual);
  const std::optional<BindingPart> part = take_suffix<BindingPart>(name, '.');
  const InputMap& map = input.bindings().map();
  const Result<std::size_t> action = map.find(name);
  if (!action) {
    return std::nullopt;
  }
  const auto first_of = [&](BindingPart wanted) {
    const std::vector<Binding>& bindings = map.actions[*action].bindings;
    const auto found = std::ranges::find_if(bindings, [&](const Binding& binding) {
      return binding.device == device && binding.part == wanted && binding.player == player &&
             !binding.control.empty();
    });
    return found != bindings.end() ? label(*found) : "";
  };
  std::string words = first_of(part.value_or(BindingPart::Whole));
  if (!part && words.empty()) {
    using enum BindingPart;
    for (const BindingPart each : {Up, Left, Down, Right, Negative, Positive}) {  // As in WASD.
      const std::string control = first_of(each);
      words += words.empty() || control.empty() ? control : " " + control;
    }
  }
  return words.empty() ? "–" : words;
}

std::string Wording::label(const Binding& binding) const {
  std::string words;
  std::vector<std::string> controls = binding.with;
  controls.push_back(binding.control);
  for (const std::string& control : controls) {
    words += words.empty() ? "" : "+";
    words += strings.find(control, language).value_or(label_of(find_control(control).value()));
  }
  return words;
}

}  // namespace helio::ui
