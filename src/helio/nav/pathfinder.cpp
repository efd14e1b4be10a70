#include "helio/nav/pathfinder.hpp"

#include "helio/nav/flat.hpp"

namespace helio {
namespace {

/// The point of the portal that makes the way from `from` to `goal` shortest, walls aside.
Vec3 best_crossing(const NavPortal& portal, Vec3 from, Vec3 goal) {
  const Vec2 edge = flat::of(portal.left - portal.right);
  const Vec2 start = flat::of(from - portal.right);
  const Vec2 end = flat::of(goal - portal.right);
  // A goal on the near side is mirrored, which changes no distance to the portal.
  const float before = std::abs(flat::cross(edge, start));
  const float after = std::abs(flat::cross(edge, end));
  const float along = (glm::dot(start, edge) * after + glm::dot(end, edge) * before) /
                      std::max((before + after) * flat::squared(edge), 1e-12F);
  return glm::mix(portal.right, portal.left, std::clamp(along, 0.0F, 1.0F));
}

/// Whether an agent that stands there is at the goal, which may be too near a wall for its centre.
bool stands_at(const NavSpot& spot, Vec3 goal) {
  const NavBake& bake = spot.polygon->tile->patch->bake;
  return flat::distance(spot.at, goal) <= 2 * bake.radius &&
         std::abs(spot.at.y - goal.y) <= bake.height;
}

}  // namespace

float length_of(std::span<const Waypoint> points) {
  float length = 0;
  for (std::size_t index = 1; index < points.size(); ++index) {
    length += glm::distance(points[index - 1].at, points[index].at);
  }
  return length;
}

void Pathfinder::find(const NavGraph& graph, const NavSpot& from, Vec3 goal, std::int64_t limit,
                      FoundPath& path) {
  if (visits_.size() < graph.size() || ++search_ == 0) {
    visits_.assign(graph.size(), {});
    search_ = 1;
  }
  const std::optional<NavSpot> near_goal = graph.nearest(goal, NavGraph::snap_reach);
  NavSpot end = near_goal.value_or(NavSpot{goal});
  const bool reached = search(from, end, limit);
  if (!reached) {
    end = nearest_expanded(goal);
  }
  path.complete = reached && stands_at(end, goal);
  path.cut_short = !reached && !open_.empty();
  path.work = std::ssize(expanded_);

  funnel_.corridor.clear();
  for (const Visit* visit = &visits_[end.polygon->number]; visit->through != nullptr;
       visit = &visits_[visit->before->number]) {
    funnel_.corridor.push_back(visit->through);
  }
  std::ranges::reverse(funnel_.corridor);
  funnel_.pull(from, end.at, path.points);
}

bool Pathfinder::search(const NavSpot& from, const NavSpot& goal, std::size_t limit) {
  expanded_.clear();
  open_.clear();
  open_.push(0, from.polygon->number);
  visits_[from.polygon->number] = {.sight = {from.at}, .search = search_};
  while (!open_.empty() && expanded_.size() < std::max(limit, 1UZ)) {
    Visit& visit = visits_[open_.pop()];
    // A polygon that is reached again by a better way is in the list twice.
    if (std::exchange(visit.estimate, -1.0F) >= 0) {
      const NavPolygon& polygon =
          *expanded_.emplace_back(visit.through != nullptr ? visit.through->to : from.polygon);
      if (&polygon == goal.polygon) {
        return true;
      }
      expand(polygon, goal);
    }
  }
  return false;
}

void Pathfinder::Sight::look_through(const NavPortal& portal, float cost) {
  const auto turn = [&](Vec3 one, Vec3 other) {
    return flat::cross(flat::of(one - bend), flat::of(other - bend));
  };
  const bool round_left = turn(left, portal.right) > 0;
  if (round_left || turn(right, portal.left) < 0) {
    const Vec3 corner = round_left ? left : right;
    *this = {corner, spent + glm::distance(bend, corner) * cost, portal.left, portal.right};
  } else {
    left = turn(left, portal.left) <= 0 ? portal.left : left;
    right = turn(right, portal.right) >= 0 ? portal.right : right;
  }
}

void Pathfinder::expand(const NavPolygon& polygon, const NavSpot& goal) {
  const Visit& here = visits_[polygon.number];
  for (const NavPortal& portal : polygon.portals) {
    const NavPolygon& next = *portal.to;
    Visit& there = visits_[next.number];
    const bool seen = there.search == search_;
    if (seen && there.estimate < 0) {
      continue;
    }
    Sight sight = here.sight;
    sight.look_through(portal, polygon.cost);
    Vec3 at = best_crossing(portal, sight.bend, goal.at);
    float spent = sight.spent + glm::distance(sight.bend, at) * polygon.cost;
    if (portal.jump != nullptr) {
      spent += glm::distance(at, portal.jump->to) * portal.jump->cost;
      at = portal.jump->to;
    }
    if (portal.jump != nullptr || next.cost != polygon.cost) {
      sight = {at, spent};
    }
    const float estimate =
        spent + glm::distance(at, goal.at) * (&next == goal.polygon ? next.cost : 1);
    if (!seen || estimate < there.estimate) {
      there = {sight, estimate, search_, &portal, &polygon};
      open_.push(estimate, next.number);
    }
  }
}

NavSpot Pathfinder::nearest_expanded(Vec3 goal) const {
  NavSpot nearest;
  float least = INFINITY;
  for (const NavPolygon* const polygon : expanded_) {
    const Vec3 at = polygon->nearest_to(flat::of(goal));
    if (const float distance = glm::distance(at, goal);
        distance < least || nearest.polygon == nullptr) {
      least = distance;
      nearest = {at, polygon};
    }
  }
  return nearest;
}

}  // namespace helio
