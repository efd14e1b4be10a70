// Zstandard, for the snapshots in recordings and for saves.
#pragma once

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"

namespace helio {

/// The most that `expand` gives.
inline constexpr std::size_t max_expanded_size = std::size_t{1} << 30;

Bytes compress(ByteSpan bytes);
Result<Bytes> expand(ByteSpan compressed);

}  // namespace helio
