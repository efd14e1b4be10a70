#pragma once

#include "helio/core/error.hpp"
#include "helio/platform/files.hpp"

namespace helio::bench {

/// Writes an RGB PNG, as libpng does by default, with detail at every scale and a sensor's grain.
/// Like a photograph, it takes about half of its raw size. `side` is a power of two.
Status write_generated_photo(const Path& path, std::uint32_t side, std::uint64_t seed);

}  // namespace helio::bench
