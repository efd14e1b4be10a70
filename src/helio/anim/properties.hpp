// The fields of components that clips can drive, as up to four numbers.
#pragma once

#include "helio/anim/clip_data.hpp"
#include "helio/core/registry.hpp"

namespace helio {

struct DrivenField {
  const Type* component = nullptr;
  const Field* field = nullptr;

  /// From `Component.field`. The error suggests a spelling.
  static Result<DrivenField> find(const Registry& registry, std::string_view property);

  /// How many numbers it has; zero if it cannot be blended.
  [[nodiscard]] int width() const;
  [[nodiscard]] bool is_rotation() const { return field->type->kind == Kind::Quat; }
  // These take the address of the field itself.
  [[nodiscard]] Vec4 read(const void* value) const;
  /// The numbers are kept to the field's range, and passed over if they are not finite.
  void write(Vec4 numbers, void* value) const;

  bool operator==(const DrivenField&) const = default;
};

/// The last that is not after `time`, or else the first.
const PropertyKey& key_at(const PropertyTrack& track, float time);
/// By glTF's formulas.
Vec4 sample(const PropertyTrack& track, float time, bool is_rotation);

}  // namespace helio
