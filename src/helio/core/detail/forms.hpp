// What the forms that go through `Value` share.
#pragma once

#include <span>

#include "helio/core/convert.hpp"

namespace helio::detail {

/// The floats that make up a value of this type; none for a type that is not made of floats.
inline std::span<float> floats_of(const Type& type, void* object) {
  const bool made_of_floats = type.kind == Kind::Float || type.kind == Kind::Vec2 ||
                              type.kind == Kind::Vec3 || type.kind == Kind::Quat ||
                              type.kind == Kind::Color;
  return {static_cast<float*>(object), made_of_floats ? type.size / sizeof(float) : 0};
}

/// `to_value` and `from_value`, but with hidden fields. Assets stay as they are, and so do entities
/// unless `references` names them.
Value to_stored_value(const Type& type, const void* object, const ReferenceWriter& references);
Status from_stored_value(const Type& type, void* object, const Value& value,
                         const ReferenceReader& references);

}  // namespace helio::detail
