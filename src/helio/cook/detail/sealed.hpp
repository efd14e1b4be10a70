// Bytes that end in a checksum. Its seed names their layout, so another layout reads as damage.
#pragma once

#include "helio/core/bytes.hpp"
#include "helio/core/hash.hpp"

namespace helio::cooking {

inline Bytes seal(ByteWriter& out, std::uint64_t layout) {
  out.write(hash_bytes(out.bytes(), layout));
  return out.take();
}

/// A reader of what was sealed. If that is damaged, the reader has failed already.
inline ByteReader unseal(ByteSpan sealed, std::uint64_t layout) {
  ByteReader whole(sealed);
  const ByteSpan body = whole.take(sealed.size() - sizeof(std::uint64_t));
  ByteReader in(body);
  if (whole.read<std::uint64_t>() != hash_bytes(body, layout) || !whole.ok()) {
    in.reject();
  }
  return in;
}

}  // namespace helio::cooking
