// Reads the objects of clip and state machine files, with errors that give the place.
#pragma once

#include "helio/cook/importer.hpp"
#include "helio/core/convert.hpp"

namespace helio::cooking {

/// Fails unless it is an object with no keys but these.
Status expect_keys(const Value& object, std::string_view what,
                   std::span<const std::string_view> keys);
/// The member, which must be there.
Result<const Value*> required(const Value& object, std::string_view key);
/// The elements of a member that is an array; none if it is left out.
Result<std::span<const Value>> list_in(const Value& object, std::string_view key);

/// Reads `key` into `member`, if the object has it, and holds a number to the options' range.
template <class T>
Status read_optional(const Value& object, std::string_view key, T& member,
                     const FieldOptions& options = {}) {
  const Value* const value = object.find(key);
  if (value == nullptr) {
    return {};
  }
  HELIO_TRY(from_value(type_of<T>(), &member, *value, key));
  const Status accepted = accept_numbers(type_of<T>(), &member, options);
  return accepted ? Status() : fail_at({}, value->place, "{}: {}", key, accepted.error().message);
}

/// A reference to an asset of this type, by path or by GUID.
Result<Guid> read_reference(Import& import, const Value& value, std::string_view label,
                            std::string_view type);

/// `result`, with its error at this place.
template <class T>
Result<T> at_place(Place place, Result<T> result) {
  if (!result) {
    return fail_at({}, place, "{}", result.error().message);
  }
  return result;
}

}  // namespace helio::cooking
