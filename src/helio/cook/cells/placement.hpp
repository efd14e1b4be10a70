// Where each node of a scene is, as its file has it.
#pragma once

#include "helio/cook/importer.hpp"
#include "helio/scene/scene_data.hpp"

namespace helio::cooking {

struct Placement {
  Affine world;
  /// Of it and all below it. A node that has no extent counts as the point where it is. What is out
  /// of all measure, or not finite, is larger than any cell.
  Box bounds;
  Box ground;              ///< Of its own collider, if things can rest on that.
  std::uint32_t end = 0;   ///< The index after its subtree.
  bool somewhere = false;  ///< It, or one below it, has a component whose place matters.
  /// It is active, and neither it nor one above it has what may move or remove it.
  bool still = false;
};

/// For each of `nodes`, which are depth first.
std::vector<Placement> place_nodes(std::span<const SceneNode> nodes, Import& import);

}  // namespace helio::cooking
