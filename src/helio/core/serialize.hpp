// The binary form of any reflected value: its fields in order, with no names and no padding. It is
// canonical, so its hash is the value's hash. It holds for one `fingerprint` of the type; data that
// must outlive a change to the type goes through durable.hpp or convert.hpp, which keep names.
#pragma once

#include <functional>

#include "helio/core/bytes.hpp"
#include "helio/core/type.hpp"

namespace helio {

void write_binary(const Type& type, const void* object, ByteWriter& out);
/// Overwrites a constructed object. Check `in.ok()` afterwards.
void read_binary(const Type& type, void* object, ByteReader& in);

template <class T>
void write_binary(const T& object, ByteWriter& out) {
  write_binary(type_of<T>(), &object, out);
}

template <class T>
T read_binary(ByteReader& in) {
  T object{};
  read_binary(type_of<T>(), &object, in);
  return object;
}

/// A hash of a type's names, versions, layout, limits and defaults.
std::uint64_t fingerprint(const Type& type);

/// Calls `visit` on each entity that the object refers to, at any depth, null ones included.
/// O(1) unless `type.may_hold_entities`.
void visit_entities(const Type& type, void* object, const std::function<void(Entity&)>& visit);

}  // namespace helio
