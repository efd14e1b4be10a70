// Decides which nodes of a streaming scene go in which cell. The rules are in docs/scenes.md.
#pragma once

#include "helio/cook/cells/placement.hpp"

namespace helio::cooking {

struct CutCell {
  CellPlace place;
  Box bounds;
  Box ground;
  std::vector<std::uint32_t> nodes;  ///< Its units, one after another.
};

/// Nodes are given by their indices in the whole scene, in rising order.
struct Cut {
  std::vector<std::uint32_t> always_there;
  std::vector<CutCell> cells;  ///< In order of place.
};

/// Also gives the nodes their roles, and characters the `Observer` that the scene lacks.
/// O(nodes + references + units × log(cells)).
Cut cut_scene(std::span<SceneNode> nodes, std::span<const Placement> placements, float cell_size);

}  // namespace helio::cooking
