#include "helio/nav/walking.hpp"

#include "helio/nav/flat.hpp"

namespace helio {
namespace {

struct Exit {
  float share = 1;  ///< Of the whole way.
  Vec2 normal{0};
};

/// None if `to` is in the polygon.
std::optional<Exit> exit_from(const NavPolygon& polygon, Vec2 from, Vec2 to) {
  std::optional<Exit> first;
  flat::each_edge(polygon.corners, [&](const NavCorner& corner, const NavCorner& next) {
    const Vec2 edge = flat::of(next.at - corner.at);
    const float end = flat::cross(edge, to - flat::of(corner.at));
    if (end < 0 && end * end > flat::tolerance * flat::tolerance * flat::squared(edge)) {
      const float start = std::max(flat::cross(edge, from - flat::of(corner.at)), 0.0F);
      if (const float share = start / (start - end); !first || share < first->share) {
        first = {share, flat::left_of(edge)};
      }
    }
  });
  return first;
}

/// Whether the line passes between the portal's ends, and `to` is beyond it.
bool leads_through(const NavPortal& portal, Vec2 way, Vec2 to) {
  const Vec2 left = flat::of(portal.left);
  const Vec2 right = flat::of(portal.right);
  return flat::cross(way, left - to) >= -flat::tolerance &&
         flat::cross(way, right - to) <= flat::tolerance &&
         flat::cross(left - right, to - right) < 0;
}

}  // namespace

NavWalk walk_straight(const NavSpot& from, Vec2 to) {
  struct Step {
    const NavPolygon* polygon;
    float dearest;
  };
  // A line through a corner may lead into either polygon beside that, and only one may go on.
  std::array<Step, 8> waiting{{{from.polygon, from.polygon->cost}}};
  std::size_t count = 1;
  const Vec2 start = flat::of(from.at);
  const Vec2 way = flat::direction(to - start);
  Step furthest = waiting[0];
  Exit last{-1};
  constexpr int most_steps = 1 << 14;
  for (int steps = 0; count > 0 && steps < most_steps; ++steps) {
    const Step step = waiting[--count];
    const std::optional<Exit> exit = exit_from(*step.polygon, start, to);
    if (!exit) {
      return {.end = {step.polygon->ground_at(to), step.polygon}, .dearest = step.dearest};
    }
    bool goes_on = false;
    for (const NavPortal& portal : step.polygon->portals) {
      if (count < waiting.size() && leads_through(portal, way, to)) {
        waiting[count++] = {portal.to, std::max(step.dearest, portal.to->cost)};
        goes_on = true;
      }
    }
    if (!goes_on && exit->share > last.share) {
      furthest = step;
      last = *exit;
    }
  }
  const Vec2 stop = glm::mix(start, to, std::max(last.share, 0.0F));
  return {{furthest.polygon->nearest_to(stop), furthest.polygon},
          true,
          flat::direction(last.normal),
          furthest.dearest};
}

NavSpot slide(const NavSpot& from, Vec2 to) {
  NavWalk walk = walk_straight(from, to);
  // Twice, so that it gets round the bend between two edges.
  for (int turn = 0; turn < 2 && walk.blocked; ++turn) {
    const Vec2 here = flat::of(walk.end.at);
    walk = walk_straight(walk.end, to - walk.normal * glm::dot(to - here, walk.normal));
  }
  return walk.end;
}

}  // namespace helio
