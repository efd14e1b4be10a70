#include "helio/sim/compression.hpp"

#include <zstd.h>

namespace helio {

Bytes compress(ByteSpan bytes) {
  constexpr int level = 1;  // It runs between two ticks.
  Bytes packed(ZSTD_compressBound(bytes.size()));
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), level);
  HELIO_ASSERT(ZSTD_isError(size) == 0, ZSTD_getErrorName(size));
  return {packed.begin(), packed.begin() + static_cast<std::ptrdiff_t>(size)};
}

Result<Bytes> expand(ByteSpan compressed) {
  // The values that mean "unknown" and "not a frame" are past the limit too.
  const auto size = ZSTD_getFrameContentSize(compressed.data(), compressed.size());
  Bytes bytes(size <= max_expanded_size ? size : 0);
  if (size > max_expanded_size ||
      ZSTD_decompress(bytes.data(), bytes.size(), compressed.data(), compressed.size()) != size) {
    return fail("its compressed data is damaged, or over {}", describe_size(max_expanded_size));
  }
  return bytes;
}

}  // namespace helio
