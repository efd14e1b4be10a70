// Cuts a tile's baked polygons along obstacles and areas. What is cut from a convex polygon by a
// straight line is convex again, so nothing is baked anew.
#pragma once

#include "helio/nav/graph.hpp"

namespace helio::detail {

/// By their bounds.
bool may_reach(const NavCut& cut, const LiveTile& tile);

/// Makes the tile's polygons, with no portals, from its `baked` and its `cuts`.
void carve(LiveTile& tile);

}  // namespace helio::detail
