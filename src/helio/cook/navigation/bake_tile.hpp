// From the triangles round a tile to its polygons.
#pragma once

#include "helio/cook/navigation/tile_plan.hpp"

namespace helio::cooking {

/// It leaves `source` zero. The order of the triangles makes no difference.
NavTile bake_tile(const TilePlan& plan);

}  // namespace helio::cooking
