// Estimates, from sums alone, which of BC7's ways to divide a block are worth fitting in full.
#pragma once

#include "helio/cook/textures/bc7_block.hpp"

namespace helio::cooking::blocks {

using Texels = PerTexel<Point<4>>;
using Partitions = std::array<Integers, 2>;

/// By red, green and blue, and by alpha too if `with_alpha`.
Partitions promising_partitions(const Texels& texels, bool with_alpha);

/// The rotation that gives a line of its own to the channel which least follows the others.
Integers promising_rotation(const Texels& texels);

}  // namespace helio::cooking::blocks
