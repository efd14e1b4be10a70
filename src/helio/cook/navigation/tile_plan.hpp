// What the baking of one tile starts from. Within it, X and Z are in cells and Y is in metres.
//
// Cells are counted from the world's origin, and a tile looks a few beyond its sides. So two tiles
// work out the very same bits for the cells along their border, and their edges meet.
#pragma once

#include <array>
#include <span>

#include "helio/nav/tile_data.hpp"

namespace helio::cooking {

struct BakeRules {
  float cell = 0;         ///< In metres.
  std::int32_t side = 0;  ///< Of a tile, in cells.
  float clearance = 0;    ///< In cells: how far a centre keeps from a wall or a drop.
  float height = 0;
  float climb = 0;  ///< The most that two cells which are joined differ in height.
  Box limits;       ///< Ground outside it is left out.

  [[nodiscard]] std::int32_t padding() const { return static_cast<std::int32_t>(clearance) + 5; }
};

struct BakeTriangle {
  std::array<Vec3, 3> corners;
  /// Those of one convex collider share it, so that its inside is solid too. Zero for a surface.
  std::uint32_t solid = 0;
  bool walkable = false;
};

struct TilePlan {
  const BakeRules& rules;
  TilePlace place;
  std::span<const BakeTriangle> triangles;  ///< Those of a solid are together.
};

}  // namespace helio::cooking
