// Pulls a path tight, like a string, through the portals that a search has found.
#pragma once

#include "helio/nav/components.hpp"
#include "helio/nav/graph.hpp"

namespace helio::detail {

class Funnel {
 public:
  /// Replaces `points`. It may change the corridor for a shorter one.
  void pull(const NavSpot& from, Vec3 to, std::vector<Waypoint>& points);

  std::vector<const NavPortal*> corridor;

 private:
  /// Where the string bends: at an end of a portal.
  struct Bend {
    std::size_t portal;
    bool left;
  };

  void find_bends(Vec3 from, Vec3 to);
  void add_bends(Vec3 from, Vec3 to, std::size_t first, std::size_t end);
  /// A bend at a corner that touches no wall, as where four tiles meet, is there only because the
  /// corridor passes on the wrong side. This takes it round the other, and says whether it could.
  bool free_bend(Bend bend, const NavPolygon& first_polygon);
  /// Leaves out what lies between two passes through the polygon.
  void cut_loop_at(const NavPolygon& polygon, const NavPolygon& first_polygon);

  std::vector<Bend> bends_;
  std::vector<const NavPortal*> detour_;
};

}  // namespace helio::detail
