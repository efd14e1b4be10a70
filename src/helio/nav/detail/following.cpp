#include "helio/nav/detail/following.hpp"

#include "helio/nav/flat.hpp"
#include "helio/nav/walking.hpp"

namespace helio::detail {
namespace {

/// How long it heads for a corner that it cannot see before it asks for another path.
constexpr float patience = 0.25F;

void ask_for_path(NavAgent& agent, std::uint64_t tick) {
  agent.asked = agent.asked < 0 ? static_cast<std::int64_t>(tick) : agent.asked;
}

/// The dearest ground on the straight way to a point, or none if that way does not get there.
std::optional<float> straight_way(const NavSpot& from, Vec3 to) {
  constexpr float near_enough = 0.05F;
  const NavWalk walk = walk_straight(from, flat::of(to));
  const float headroom = from.polygon->tile->patch->bake.height;
  if (flat::distance(walk.end.at, to) > near_enough ||
      std::abs(walk.end.at.y - to.y) > headroom / 2) {
    return std::nullopt;
  }
  return walk.dearest;
}

/// A corner of the mesh may be a little too near its wall for a body to stand on.
float corner_reach(const Walker& walker, float seconds) {
  return std::max(0.6F * walker.spot.polygon->tile->patch->bake.radius,
                  walker.agent->speed * seconds);
}

bool is_at(const Walker& walker, Vec3 point, float reach) {
  return flat::distance(walker.position, point) <= reach &&
         std::abs(walker.spot.at.y - point.y) < walker.spot.polygon->tile->patch->bake.height / 2;
}

void take_off(Walker& walker) {
  NavAgent& agent = *walker.agent;
  const Waypoint& landing = agent.path.back();
  const float gravity = std::max(walker.legs.gravity, 0.1F);
  const float apex = std::max(walker.position.y, landing.at.y) + landing.jump;
  agent.velocity.y = std::sqrt(2 * gravity * (apex - walker.position.y));
  agent.flight = agent.velocity.y / gravity + std::sqrt(2 * (apex - landing.at.y) / gravity);
  agent.status = NavStatus::Jumping;
  walker.news = News::Jumped;
}

void pass_corners(Walker& walker, float seconds) {
  std::vector<Waypoint>& path = walker.agent->path;
  while (path.size() > 1) {
    const Waypoint& corner = path.back();
    const Waypoint& after = path[path.size() - 2];
    const bool is_there = is_at(walker, corner.at, corner_reach(walker, seconds));
    if (after.jumped_to()) {
      if (is_there && walker.legs.grounded) {
        path.pop_back();
        take_off(walker);
      }
      return;
    }
    if (!is_there && straight_way(walker.spot, after.at).value_or(INFINITY) >
                         std::max(corner.dearest, after.dearest)) {
      return;
    }
    path.pop_back();
  }
}

void arrive(Walker& walker) {
  NavAgent& agent = *walker.agent;
  const NavStatus now = agent.reachable ? NavStatus::Arrived : NavStatus::Unreachable;
  if (std::exchange(agent.status, now) != now) {
    walker.news = agent.reachable ? News::Arrived : News::Unreachable;
  }
  agent.path.clear();
  agent.remaining = 0;
}

/// Whether it has come as far as it need, or as its body lets it.
bool has_arrived(const Walker& walker, float seconds) {
  const NavAgent& agent = *walker.agent;
  if (agent.remaining <= std::max(agent.reachable ? agent.stop_distance : 0, 0.05F)) {
    return true;
  }
  const Vec3 end = agent.path.front().at;
  const float reach = corner_reach(walker, seconds);
  if (walker.legs.velocity == nullptr || agent.remaining > reach) {
    return false;
  }
  const Vec2 beyond = flat::of(end) + flat::direction(flat::of(end - walker.position)) * reach;
  return walk_straight(walker.spot, beyond).blocked;
}

}  // namespace

void set_goal(NavAgent& agent, Vec3 goal, std::uint64_t tick) {
  agent.goal = goal;
  agent.status = agent.status == NavStatus::Jumping ? agent.status : NavStatus::Moving;
  ask_for_path(agent, tick);
}

void drop_goal(NavAgent& agent) {
  agent.status = NavStatus::Idle;
  agent.path.clear();
  agent.asked = -1;
  agent.remaining = 0;
}

void take_path(Walker& walker, const FoundPath& path) {
  NavAgent& agent = *walker.agent;
  agent.path.assign(path.points.rbegin(), path.points.rend() - 1);
  agent.reachable = path.complete;
  agent.planned_on = static_cast<std::int64_t>(walker.graph->stamp());
  agent.asked = -1;
  agent.lost = 0;
}

void follow_path(Walker& walker, float seconds, std::uint64_t tick) {
  NavAgent& agent = *walker.agent;
  const bool has_goal = agent.status == NavStatus::Moving || agent.status == NavStatus::Unreachable;
  if (has_goal && agent.planned_on != static_cast<std::int64_t>(walker.graph->stamp())) {
    ask_for_path(agent, tick);
  }
  pass_corners(walker, seconds);
  if (agent.path.empty() || agent.status == NavStatus::Jumping) {
    return;
  }
  const Vec3 next = agent.path.back().at;
  agent.remaining = glm::distance(walker.spot.at, next) + length_of(agent.path);
  if (has_arrived(walker, seconds)) {
    // The end of an old path is not the new goal.
    if (agent.asked < 0) {
      arrive(walker);
    }
    return;
  }
  agent.status = NavStatus::Moving;
  agent.lost = straight_way(walker.spot, next) ? 0 : agent.lost + seconds;
  if (agent.lost > patience) {
    ask_for_path(agent, tick);
  }
  const float braking = std::sqrt(agent.acceleration * agent.remaining);
  walker.wanted = flat::direction(flat::of(next - walker.position)) *
                  std::min({agent.speed, braking, agent.remaining / seconds});
}

void fly(Walker& walker, float seconds) {
  NavAgent& agent = *walker.agent;
  const Vec3 landing = agent.path.empty() ? walker.position : agent.path.back().at;
  const Vec2 across = flat::of(landing - walker.position) / std::max(agent.flight, seconds);
  agent.velocity = flat::at_height(flat::at_most(across, 30), agent.velocity.y);
  agent.flight -= seconds;
  if (agent.flight <= 0) {
    agent.status = NavStatus::Moving;
    if (!agent.path.empty()) {
      agent.path.back().jump = -1;  // If it has come down short, it walks the rest.
    }
  }
}

}  // namespace helio::detail
