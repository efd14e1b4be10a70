// The binary form for data that must outlive the build that wrote it. It keeps names and versions,
// so it is read as JSON is: new fields take their defaults, earlier versions are migrated, later
// ones are refused, and numbers must be finite and in range. Unlike JSON it has hidden fields too.
//
// The bytes are the number of the layout (1), the type's name, and a `Value`.
#pragma once

#include "helio/core/convert.hpp"

namespace helio {

/// An asset is written as its GUID. An entity is written as its handle, which means nothing to
/// another world, unless `references` gives it a uid.
void write_durable(const Type& type, const void* object, ByteWriter& out,
                   const ReferenceWriter& references = {});
/// Overwrites the parts of `object` that the data has; after a failure, perhaps only some.
Status read_durable(const Type& type, void* object, ByteReader& in,
                    const ReferenceReader& references = {});

template <class T>
void write_durable(const T& object, ByteWriter& out, const ReferenceWriter& references = {}) {
  write_durable(type_of<T>(), &object, out, references);
}

template <class T>
Result<T> read_durable(ByteReader& in, const ReferenceReader& references = {}) {
  T object{};
  HELIO_TRY(read_durable(type_of<T>(), &object, in, references));
  return object;
}

}  // namespace helio
