// The navigation meshes of a scene that is being cooked.
#pragma once

#include "helio/cook/cells/placement.hpp"

namespace helio::cooking {

bool has_nav_mesh(std::span<const SceneNode> nodes);

/// Bakes one for each `NavMesh`, emits its patches, and gives their GUIDs. Without a `cell_size`,
/// that node gets the one patch as its `NavTiles`. With one, a node for each cell's patch is added
/// to `nodes` and to `placements`, and streams as any other does.
Result<std::set<Guid>> emit_nav_meshes(Import& import, std::vector<SceneNode>& nodes,
                                       std::vector<Placement>& placements,
                                       std::optional<float> cell_size);

}  // namespace helio::cooking
