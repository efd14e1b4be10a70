// What a cell shows from afar: all that stands still in it, as one small model with no textures.
#pragma once

#include "helio/cook/cells/cut.hpp"

namespace helio::cooking {

/// For each cell, a cooked model in the world's space; or no bytes, if nothing in it shows. A model
/// that could not be cooked is left out, and such a texture counts as white.
std::vector<Bytes> make_stand_ins(std::span<const SceneNode> nodes,
                                  std::span<const Placement> placements, const Cut& cut,
                                  const CellSettings& settings, Import& import);

}  // namespace helio::cooking
