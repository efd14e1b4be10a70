#include "helio/nav/detail/seams.hpp"

#include "helio/nav/flat.hpp"

namespace helio::detail {

Seams::Seams(const LiveTile& tile, std::span<const LiveTile* const> neighbours)
    : headroom_(tile.patch->bake.height) {
  const auto add_edges = [&](const LiveTile& owner, const auto& seam_here) {
    for (const NavPolygon& polygon : owner.polygons) {
      flat::each_edge(polygon.corners, [&](const NavCorner& corner, const NavCorner& next) {
        if (const Seam here = seam_here(corner.seam); here != seam::wall) {
          edges_.emplace_back(here, flat::of(corner.at), flat::of(next.at), &polygon);
        }
      });
    }
  };
  add_edges(tile, [](Seam own) { return own >= seam::first_inner ? own : seam::wall; });
  for (Seam side = 0; side < seam::first_inner; ++side) {
    if (neighbours[side] != nullptr) {
      add_edges(*neighbours[side],
                [side](Seam own) { return own == (side ^ 1) ? side : seam::wall; });
    }
  }
  std::ranges::stable_sort(edges_, {}, &Edge::seam);
}

void Seams::add_portals(const NavPolygon& polygon, std::vector<NavPortal>& portals) const {
  flat::each_edge(polygon.corners, [&](const NavCorner& corner, const NavCorner& next) {
    const Vec2 from = flat::of(corner.at);
    const Vec2 to = flat::of(next.at);
    const Vec2 way = flat::direction(to - from);
    const auto along = [&](Vec2 point) { return glm::dot(point - from, way); };
    for (const Edge& other : std::ranges::equal_range(edges_, corner.seam, {}, &Edge::seam)) {
      // The edge across runs the other way. One on this side gives an overlap of less than nothing.
      const Vec2 right = along(other.to) > 0 ? other.to : from;
      const Vec2 left = along(other.from) < along(to) ? other.from : to;
      const Vec2 middle = (left + right) / 2.0F;
      if (along(left) - along(right) > flat::tolerance &&
          std::abs(polygon.ground_at(middle).y - other.polygon->ground_at(middle).y) <
              headroom_ / 2) {
        portals.emplace_back(polygon.ground_at(left), polygon.ground_at(right), other.polygon);
      }
    }
  });
}

}  // namespace helio::detail
