// Finds the portals of a tile's polygons: where one's edge runs along another's, on the same seam.
#pragma once

#include "helio/nav/graph.hpp"

namespace helio::detail {

class Seams {
 public:
  /// `neighbours` are by the side that they are on, and may be null.
  Seams(const LiveTile& tile, std::span<const LiveTile* const> neighbours);

  void add_portals(const NavPolygon& polygon, std::vector<NavPortal>& portals) const;

 private:
  struct Edge {
    Seam seam;
    Vec2 from;
    Vec2 to;
    const NavPolygon* polygon;
  };

  /// The tile's inner edges, and those of its neighbours that face it, in order of seam.
  std::vector<Edge> edges_;
  float headroom_;
};

}  // namespace helio::detail
