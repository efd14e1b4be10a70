#pragma once

#include "helio/cook/importer.hpp"
#include "helio/scene/scene_data.hpp"

namespace helio::cooking {

/// Cuts a scene, and emits its own data, its cells, their stand-ins and `first_cells_part`.
/// `dependencies` are what its file refers to.
Status emit_streaming_scene(Import& import, std::vector<SceneNode> nodes,
                            const CellSettings& settings, std::set<Guid> dependencies);

}  // namespace helio::cooking
