#include "helio/nav/tile_data.hpp"

#include <algorithm>
#include <cmath>

namespace helio {
namespace {

constexpr std::string_view patch_layout = "helio.navigation 1";
constexpr std::int32_t farthest_tile = 1 << 24;

bool is_measure(float metres) {
  return std::abs(metres) < 1e9F;
}

bool is_whole(const NavTile& tile) {
  const auto is_sound = [&](const BakedPolygon& polygon) {
    const HeightGrid& grid = polygon.ground;
    return polygon.corners.count >= 3 && polygon.corners.fits(tile.corners) && grid.columns > 0 &&
           grid.heights.count > 0 && grid.heights.count % grid.columns == 0 &&
           grid.heights.fits(tile.heights) && grid.spacing > 1e-3F && is_measure(grid.spacing) &&
           is_measure(grid.origin.x) && is_measure(grid.origin.y);
  };
  const auto is_somewhere = [](const NavCorner& corner) {
    return is_measure(corner.at.x) && is_measure(corner.at.y) && is_measure(corner.at.z) &&
           corner.seam >= seam::wall && corner.seam < farthest_tile;
  };
  const auto is_near = [](std::int32_t index) {
    return -farthest_tile < index && index < farthest_tile;
  };
  return is_near(tile.place.x) && is_near(tile.place.z) &&
         std::ranges::all_of(tile.polygons, is_sound) &&
         std::ranges::all_of(tile.corners, is_somewhere) &&
         std::ranges::all_of(tile.heights, is_measure);
}

}  // namespace

float NavTile::height_at(const HeightGrid& grid, Vec2 point) const {
  const float* const first = &heights[grid.heights.first];
  if (grid.heights.count == 1) {
    return *first;
  }
  const glm::uvec2 last(grid.columns - 1, grid.heights.count / grid.columns - 1);
  const Vec2 place = glm::clamp((point - grid.origin) / grid.spacing, Vec2(0), Vec2(last));
  const glm::uvec2 low(place);
  const glm::uvec2 high = glm::min(low + 1U, last);
  const Vec2 share = place - Vec2(low);
  const auto along_row = [&](std::size_t row) {
    return glm::mix(first[row * grid.columns + low.x], first[row * grid.columns + high.x], share.x);
  };
  return glm::mix(along_row(low.y), along_row(high.y), share.y);
}

Bytes encode_patch(const NavPatch& patch) {
  ByteWriter out;
  out.write_text(patch_layout);
  out.write_text(patch.mesh);
  out.write(patch.bake);
  out.write_count(patch.tiles.size());
  for (const NavTile& tile : patch.tiles) {
    out.write(tile.place);
    out.write(tile.source);
    out.write_array<BakedPolygon>(tile.polygons);
    out.write_array<NavCorner>(tile.corners);
    out.write_array<float>(tile.heights);
  }
  return out.take();
}

Result<NavPatch> decode_patch(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool known = in.read_text() == patch_layout;
  NavPatch patch{std::string(in.read_text()), in.read<NavBake>()};
  patch.tiles.resize(in.read_count(sizeof(TilePlace) + sizeof(NavTile::source)));
  for (NavTile& tile : patch.tiles) {
    tile.place = in.read<TilePlace>();
    tile.source = in.read<std::uint64_t>();
    tile.polygons.assign_range(in.read_array<BakedPolygon>());
    tile.corners.assign_range(in.read_array<NavCorner>());
    tile.heights.assign_range(in.read_array<float>());
  }
  const NavBake& bake = patch.bake;
  if (!known || !in.finished() || !(bake.tile_size > 1e-3F) ||
      !std::ranges::all_of(std::array{bake.tile_size, bake.radius, bake.height, bake.step_height},
                           is_measure) ||
      !std::ranges::all_of(patch.tiles, is_whole)) {
    return fail("the cooked navigation mesh is damaged");
  }
  return patch;
}

}  // namespace helio
