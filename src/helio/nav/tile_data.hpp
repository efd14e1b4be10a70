// A navigation mesh as it is baked: square tiles of convex polygons, over which an agent's centre
// can stand. The tiles that load together are a patch, which is an asset.
//
// A polygon is as large as walls allow, however the ground rises and falls within it. A grid beside
// it has the heights, so hills cost a search nothing.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/core/math.hpp"
#include "helio/scene/slice.hpp"

namespace helio {

namespace asset_type {
inline constexpr std::string_view navigation = "navigation";
}  // namespace asset_type

/// The square from `tile_size * (x, z)` to `tile_size * (x + 1, z + 1)`.
struct TilePlace {
  std::int32_t x = 0;
  std::int32_t z = 0;

  auto operator<=>(const TilePlace&) const = default;
};

/// What an edge lies on. Two edges that have a seam in common are joined where they overlap.
using Seam = std::int32_t;

namespace seam {
inline constexpr Seam wall = -1;
// The tile's own sides. `side ^ 1` is the one that faces it.
inline constexpr Seam west = 0;
inline constexpr Seam east = 1;
inline constexpr Seam north = 2;  ///< Towards -Z.
inline constexpr Seam south = 3;
inline constexpr Seam first_inner = 4;

constexpr TilePlace beyond(TilePlace place, Seam side) {
  const int step = side % 2 == 0 ? -1 : 1;
  return side <= east ? TilePlace{place.x + step, place.z} : TilePlace{place.x, place.z + step};
}
}  // namespace seam

struct NavCorner {
  Vec3 at{0};
  Seam seam = seam::wall;  ///< Of the edge from it to the next.
};

/// Rows along +Z, of heights along +X.
struct HeightGrid {
  Vec2 origin{0};
  float spacing = 1;
  std::uint32_t columns = 1;
  Slice heights;
};

struct BakedPolygon {
  Slice corners;
  HeightGrid ground;
};

struct NavTile {
  TilePlace place;
  std::uint64_t source = 0;  ///< A hash of all that it was baked from.
  std::vector<BakedPolygon> polygons;
  std::vector<NavCorner> corners;
  std::vector<float> heights;

  /// Beyond the grid, it is that at the edge.
  [[nodiscard]] float height_at(const HeightGrid& grid, Vec2 point) const;
};

/// What the tiles of one bake share. Only those join up with one another.
struct NavBake {
  std::uint64_t id = 0;
  float tile_size = 1;
  // Of the agents.
  float radius = 0;
  float height = 0;
  float step_height = 0;

  bool operator==(const NavBake&) const = default;
};

struct NavPatch {
  std::string mesh;
  NavBake bake;
  std::vector<NavTile> tiles;
};

Bytes encode_patch(const NavPatch& patch);
Result<NavPatch> decode_patch(ByteSpan cooked);

}  // namespace helio
