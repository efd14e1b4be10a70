// Finds paths. It holds only scratch memory: give each thread one, and keep it.
//
//   const std::optional<NavSpot> start = graph.nearest(here, NavGraph::snap_reach);
//   finder.find(graph, *start, there, limit, path);
#pragma once

#include "helio/nav/components.hpp"
#include "helio/nav/detail/funnel.hpp"
#include "helio/nav/detail/open_list.hpp"

namespace helio {

struct FoundPath {
  std::vector<Waypoint> points;  ///< From the start to the end, so at least two.
  /// If not, it ends at the nearest point to the goal that the search came to.
  bool complete = false;
  bool cut_short = false;  ///< The search met its limit, so there may be a way after all.
  std::int64_t work = 0;   ///< How many polygons the search visited.
};

/// Along straight lines between the points.
float length_of(std::span<const Waypoint> points);

class Pathfinder {
 public:
  /// Visits at most `limit` polygons. It allocates only to grow.
  void find(const NavGraph& graph, const NavSpot& from, Vec3 goal, std::int64_t limit,
            FoundPath& path);

 private:
  /// A way, as far as its last bend, and what can be seen from there through the portals since.
  /// Measuring from bends, and not from portal to portal, keeps zigzags out of the estimates.
  struct Sight {
    /// Narrows it to a portal, and goes round a corner if that is out of sight.
    void look_through(const NavPortal& portal, float cost);

    Vec3 bend{0};
    float spent = 0;
    Vec3 left = bend;
    Vec3 right = bend;
  };

  /// How the search came into a polygon.
  struct Visit {
    Sight sight;
    float estimate = 0;  ///< Of the whole way. Negative once the polygon is expanded.
    std::uint32_t search = 0;
    const NavPortal* through = nullptr;
    const NavPolygon* before = nullptr;
  };

  /// Says whether it came to the goal's polygon.
  bool search(const NavSpot& from, const NavSpot& goal, std::size_t limit);
  void expand(const NavPolygon& polygon, const NavSpot& goal);
  [[nodiscard]] NavSpot nearest_expanded(Vec3 goal) const;

  std::vector<Visit> visits_;  ///< By the polygon's number.
  std::uint32_t search_ = 0;
  detail::OpenList open_;
  std::vector<const NavPolygon*> expanded_;
  detail::Funnel funnel_;
};

}  // namespace helio
