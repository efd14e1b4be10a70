// One field of a described struct, by a path such as `lock_position.x` or `position.y`.
#pragma once

#include "helio/core/convert.hpp"
#include "helio/document/values.hpp"

namespace helio::editing {

/// A value as a file has it, and what it is.
struct Typed {
  const Type* type = nullptr;
  Value value;
};

/// What to write for a change.
struct FieldWrite {
  /// Those of the path, or the first of them: a vector is written whole, and so is a struct that
  /// states its version.
  std::vector<std::string_view> keys;
  Value value;
};

/// `object` is a struct of `type`. With no keys, all of it.
Result<Typed> get_field(const Type& type, const void* object, Keys keys,
                        const ReferenceWriter& references);

/// Checks the value as the cook would, on a copy of `object`.
Result<FieldWrite> set_field(const Type& type, const void* object, Keys keys, const Value& value,
                             const ReferenceReader& reader, const ReferenceWriter& writer);

/// Which number of a vector or colour `key` names: `x`, `y` or `z`; or `r`, `g`, `b` or `a`.
std::optional<std::size_t> part_named(Kind kind, std::string_view key);

}  // namespace helio::editing
