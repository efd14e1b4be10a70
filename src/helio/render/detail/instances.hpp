// Puts parts in the draw list, as a node or a stand-in shows them.
#pragma once

#include "helio/render/detail/part.hpp"

namespace helio::detail {

/// What a component does to each of its parts.
struct Look {
  Affine transform;
  Color tint;
  float glow = 1;
  bool shadows = true;
};

/// The ids in the draw list of what one thing shows.
using Instances = std::vector<std::uint32_t>;

/// Makes `parts` the instances from `position` on, and gives the position after them.
std::size_t place(DrawList& draws, Instances& instances, std::size_t position,
                  std::span<const Part> parts, const Look& look);
void truncate(DrawList& draws, Instances& instances, std::size_t count);

}  // namespace helio::detail
