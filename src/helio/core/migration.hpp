// How data that was written for an earlier version of a struct is brought up to date.
//
//   type.version(3)
//       .migrate(1, [](Migration& old) { old.rename("hp", "points"); })
//       .migrate(2, [](Migration& old) { old.keep_default("points", 10); })
//       .field("points", &Health::points);
//
// A step sees the fields as JSON has them, and only those that were written. A struct inside is
// still as it was written, and goes through its own steps afterwards.
#pragma once

#include <string_view>

#include "helio/core/type_info.hpp"
#include "helio/core/value.hpp"

namespace helio {

/// The member in which a written struct states its version.
inline constexpr std::string_view version_key = "$version";

class Migration {
 public:
  Migration(Value& fields, bool partial) : fields_(fields), partial_(partial) {}

  /// An object, to change in any way. What is in it came from a file, and may be of any type.
  [[nodiscard]] Value& fields() const { return fields_; }
  /// Whether this is an override, where a field that is left out has the prefab's value, which is
  /// not known here, and not its default.
  [[nodiscard]] bool partial() const { return partial_; }
  [[nodiscard]] bool has(std::string_view name) const { return fields_.find(name) != nullptr; }

  void rename(std::string_view from, std::string_view to);
  void remove(std::string_view name) { fields_.take(name); }
  /// For a default that changes: gives the field its old one where it was left out.
  void keep_default(std::string_view name, Value old_default);
  /// For fields that are merged: removes one and returns it, or its old default. Fails for an
  /// override that leaves it out, so ask only if the data `has` one of those being merged.
  Result<Value> take(std::string_view name, Value old_default);

 private:
  Value& fields_;
  bool partial_;
};

/// The number that a file states for a type. Fails for a later version than the type has.
Result<std::int64_t> read_version(const Type& type, const Value& stated);

/// Runs an object of fields through each step from `version` to the type's own.
Status migrate(const Type& type, Value& fields, std::int64_t version, bool partial);

}  // namespace helio
