// Reflected values to and from `Value`, which is how they are read from and written to JSON.
//
//   vec2, vec3   [x, y], [x, y, z]
//   quat         [x, y, z, w], made unit length
//   color        [r, g, b] or [r, g, b, a] in linear light, or "#rrggbb" or "#rrggbbaa" in sRGB
//   enum         its name
//   entity       {"node": "uid"}, "uid", or null
//   asset        "path", {"guid": "…", "path": "…"}, or null
//   struct       an object; fields that are left out keep their values. Above version 1, it
//                has the member "$version"
//   variant      {"Sphere": {"radius": 2}}, by the struct's name; or "Sphere" for {"Sphere": {}}
#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "helio/core/error.hpp"
#include "helio/core/type.hpp"
#include "helio/core/value.hpp"

namespace helio {

/// Turns what a file says into references. Without a function, such a reference is an error.
struct ReferenceReader {
  std::function<Result<Entity>(std::string_view uid)> entity;
  /// `guid` is null where only a path was given, and `asset_type` empty where any will do.
  std::function<Result<Guid>(Guid guid, std::string_view path, std::string_view asset_type)> asset;
};

/// Turns references into what a file says. An empty name, or no function, writes null.
struct ReferenceWriter {
  std::function<std::string(Entity)> uid;
  std::function<std::string(Guid)> path;
};

/// The version that a file gives each struct which does not state its own. One that is missing
/// is 1.
using TypeVersions = std::map<const Type*, std::int64_t>;

struct ReadOptions {
  const TypeVersions* versions = nullptr;
  /// The value changes an object that was read before, as an override does. See `Migration`.
  bool partial = false;
};

/// Overwrites the parts of `object` that `value` gives. An error has the place of the value at
/// fault, and a message that starts with its path below `label`: `Light.color[2]: …`. In dynamic
/// data, `{"node": …}` and `{"guid": …}` become references. Structs of an earlier version are
/// migrated, and those of a later one refused.
Status from_value(const Type& type, void* object, const Value& value, std::string_view label = {},
                  const ReferenceReader& references = {}, const ReadOptions& options = {});

template <class T>
Result<T> from_value(const Value& value, std::string_view label = {},
                     const ReferenceReader& references = {}) {
  T object{};
  HELIO_TRY(from_value(type_of<T>(), &object, value, label, references));
  return object;
}

/// Every field that is not hidden. The result can be written as JSON.
Value to_value(const Type& type, const void* object, const ReferenceWriter& references = {});

template <class T>
Value to_value(const T& object, const ReferenceWriter& references = {}) {
  return to_value(type_of<T>(), &object, references);
}

/// Holds a number, vector, colour or rotation to what a field accepts: finite and in range, and for
/// a rotation, not zero; a rotation is then made unit length. Any other kind passes.
Status accept_numbers(const Type& type, void* object, const FieldOptions& options);

/// The sRGB transfer function, inverted: 0 to 1 as displayed, to linear light.
float srgb_to_linear(float encoded);

}  // namespace helio
