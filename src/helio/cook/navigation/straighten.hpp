#pragma once

#include "helio/cook/navigation/triangulation.hpp"

namespace helio::cooking {

/// Replaces the stair steps of the outline with few straight edges, which stay within about a cell
/// of them, and lean away from the walls. What lies along the tile's sides stays exact.
void straighten_outline(Triangulation& mesh, std::int32_t tile_side);

}  // namespace helio::cooking
