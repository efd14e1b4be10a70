// Straight lines along the mesh. Each is O(the polygons that it crosses), and allocates nothing.
#pragma once

#include "helio/nav/graph.hpp"

namespace helio {

struct NavWalk {
  NavSpot end;
  bool blocked = false;
  Vec2 normal{0};     ///< Of the edge that stopped it, into the mesh.
  float dearest = 1;  ///< The highest cost of the polygons on the way.
};

/// Towards the point over or under `to`, as far as the mesh goes. It takes no link.
NavWalk walk_straight(const NavSpot& from, Vec2 to);

/// The same, but what is left of the way at an edge is walked along that.
NavSpot slide(const NavSpot& from, Vec2 to);

}  // namespace helio
