// Puts parts in the draw list, as a node or a stand-in shows them.
#pragma once

#include "helio/render/detail/part.hpp"

namespace helio::detail {

struct Replacement {
  std::uint32_t material_name = 0;  ///< Zero for every part.
  Finish finish;
};

/// What a component does to each of its parts.
struct Look {
  Affine transform;
  Color tint;
  float glow = 1;
  bool shadows = true;
  std::span<const Replacement> replacements;  ///< A part takes the last that fits it.
  std::uint32_t lens = 0;                     ///< See foregrounds.hpp.
};

/// The ids in the draw list of what one thing shows.
using Instances = std::vector<std::uint32_t>;

/// Makes `parts` the instances from `position` on, and gives the position after them.
std::size_t place(DrawList& draws, Instances& instances, std::size_t position,
                  std::span<const Part> parts, const Look& look);
void truncate(DrawList& draws, Instances& instances, std::size_t count);

}  // namespace helio::detail
