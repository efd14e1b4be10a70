#pragma once

#include <span>

#include "helio/core/image.hpp"

namespace helio::bench {

/// Whether stb_dxt.h was there when this was built.
bool has_stb();

/// In stb_dxt's normal mode, the faster of its two. The image's sides must be multiples of 4.
void stb_bc1(const Image& image, std::span<std::byte> out);

}  // namespace helio::bench
