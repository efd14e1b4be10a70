#include "helio/cook/animations/written.hpp"

#include <algorithm>

namespace helio::cooking {

Status expect_keys(const Value& object, std::string_view what,
                   std::span<const std::string_view> keys) {
  if (object.as<Value::Object>() == nullptr) {
    return fail_at({}, object.place, "{} is an object, not {}", what, object.describe());
  }
  for (const auto& [key, value, place] : object.members()) {
    if (!std::ranges::contains(keys, key)) {
      return fail_at({}, place, "{} has no \"{}\"{}", what, key, suggest(key, keys));
    }
  }
  return {};
}

Result<const Value*> required(const Value& object, std::string_view key) {
  const Value* const value = object.find(key);
  if (value == nullptr) {
    return fail_at({}, object.place, "\"{}\" is missing", key);
  }
  return value;
}

Result<std::span<const Value>> list_in(const Value& object, std::string_view key) {
  const Value* const value = object.find(key);
  if (value != nullptr && value->as<Value::Array>() == nullptr) {
    return fail_at({}, value->place, "{}: expected an array, not {}", key, value->describe());
  }
  return value != nullptr ? value->elements() : std::span<const Value>();
}

Result<Guid> read_reference(Import& import, const Value& value, std::string_view label,
                            std::string_view type) {
  const auto resolve = [&](Guid guid, std::string_view path, std::string_view) -> Result<Guid> {
    return HELIO_TRY(import.resolve_own({guid, path, type, value.place})).guid;
  };
  const Guid asset = HELIO_TRY(from_value<Guid>(value, label, {.asset = resolve}));
  if (!asset) {
    return fail_at({}, value.place, "{}: expected a path, not {}", label, value.describe());
  }
  return asset;
}

}  // namespace helio::cooking
