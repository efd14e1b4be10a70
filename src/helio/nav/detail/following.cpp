#include "helio/nav/detail/following.hpp"

#include "helio/nav/flat.hpp"
#include "helio/nav/walking.hpp"

namespace helio::detail {
namespace {

/// How long it heads for a corner that it cannot see before it asks for another path.
constexpr float patience = 0.25F;
/// In seconds: how long it pushes against something before it swerves, and how long it then does.
constexpr float balk_time = 0.2F;
constexpr float detour_time = 0.3F;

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
  const float gravity = walker.legs.gravity;
  const float apex = std::max(walker.position.y, landing.at.y) + landing.jump;
  agent.velocity.y = std::sqrt(2 * gravity * (apex - walker.position.y));
  agent.flight = agent.velocity.y / gravity + std::sqrt(2 * (apex - landing.at.y) / gravity);
  agent.landing = landing.at;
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

/// Whether it has come as far as it need, or as its body lets it.
bool has_arrived(const Walker& walker, float seconds) {
  const NavAgent& agent = *walker.agent;
  if (agent.remaining <= std::max(agent.reachable ? agent.stop_distance : 0, 0.05F)) {
    return true;
  }
  const Vec3 end = agent.path.front().at;
  const float reach = corner_reach(walker, seconds);
  if (agent.status == NavStatus::Unreachable && !agent.reachable &&
      glm::distance(end, agent.path_end) <= reach) {
    return true;  // The mesh has changed, to no avail.
  }
  if (walker.legs.velocity == nullptr || agent.remaining > reach) {
    return false;
  }
  const Vec2 beyond = flat::of(end) + flat::direction(flat::of(end - walker.position)) * reach;
  return walk_straight(walker.spot, beyond).blocked;
}

/// The mesh does not know all that can hold up a body, such as a crate. So one that gets nowhere
/// swerves: to each side in turn, and longer every other time.
Vec2 round_hindrances(const Walker& walker, Vec2 way, float seconds) {
  NavAgent& agent = *walker.agent;
  const Vec2 steered = flat::of(agent.velocity);
  const Vec2 gone = flat::of(walker.position - agent.last_place) / seconds;
  const bool held = walker.legs.velocity != nullptr &&
                    flat::squared(steered) > 0.04F * agent.speed * agent.speed &&
                    glm::dot(gone, steered) < 0.2F * flat::squared(steered);
  agent.balked = held ? agent.balked + seconds : std::max(agent.balked - seconds, 0.0F);
  agent.detour = std::max(agent.detour - seconds, 0.0F);
  if (agent.balked > balk_time) {
    agent.balked = 0;
    agent.detour = detour_time * static_cast<float>(1 + agent.detours / 2 % 4);
    ++agent.detours;
  }
  const Vec2 side = flat::left_of(way) * (agent.detours % 2 == 0 ? 1.0F : -1.0F);
  return agent.detour > 0 ? flat::direction(side + 0.2F * way) : way;
}

void land(NavAgent& agent) {
  agent.status = agent.path.empty() && agent.asked < 0 ? NavStatus::Idle : NavStatus::Moving;
}

}  // namespace

void set_goal(NavAgent& agent, Vec3 goal, std::uint64_t tick) {
  agent.goal = goal;
  agent.status = agent.status == NavStatus::Jumping ? agent.status : NavStatus::Moving;
  ask_for_path(agent, tick);
}

void drop_goal(NavAgent& agent) {
  agent.status = agent.status == NavStatus::Jumping ? agent.status : NavStatus::Idle;
  agent.path.clear();
  agent.asked = -1;
  agent.remaining = 0;
  agent.doublings = 0;
}

void take_path(Walker& walker, const FoundPath& path) {
  NavAgent& agent = *walker.agent;
  agent.path.assign(path.points.rbegin(), path.points.rend() - 1);
  agent.reachable = path.complete;
  agent.cut_short = path.cut_short;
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
    end_path(walker, tick);
    return;
  }
  agent.status = NavStatus::Moving;
  agent.lost = straight_way(walker.spot, next) ? 0 : agent.lost + seconds;
  if (agent.lost > patience) {
    ask_for_path(agent, tick);
  }
  const float braking = std::sqrt(agent.acceleration * agent.remaining);
  const Vec2 way = flat::direction(flat::of(next - walker.position));
  walker.wanted = round_hindrances(walker, way, seconds) *
                  std::min({agent.speed, braking, agent.remaining / seconds});
}

void end_path(Walker& walker, std::uint64_t tick) {
  NavAgent& agent = *walker.agent;
  if (agent.asked >= 0) {
    return;  // The end of an old path is not the new goal.
  }
  if (agent.cut_short) {
    ++agent.doublings;
    ask_for_path(agent, tick);
    return;
  }
  const NavStatus now = agent.reachable ? NavStatus::Arrived : NavStatus::Unreachable;
  if (std::exchange(agent.status, now) != now) {
    walker.news = agent.reachable ? News::Arrived : News::Unreachable;
  }
  agent.path_end = agent.path.front().at;
  agent.path.clear();
  agent.stopped_short = std::exchange(agent.remaining, 0.0F);
  agent.stopped_at = walker.position;
  agent.doublings = agent.reachable ? 0 : agent.doublings;
  agent.detour = 0;
  agent.detours = 0;
}

void fly(Walker& walker, float seconds) {
  NavAgent& agent = *walker.agent;
  const Vec2 across = flat::of(agent.landing - walker.position) / std::max(agent.flight, seconds);
  agent.velocity = flat::at_height(flat::at_most(across, 30), agent.velocity.y);
  agent.flight -= seconds;
  if (agent.flight <= 0) {
    land(agent);
    if (!agent.path.empty()) {
      agent.path.back().jump = -1;  // If it has come down short, it walks the rest.
    }
  }
}

void abandon_jump(NavAgent& agent, std::uint64_t tick) {
  if (!agent.path.empty()) {
    agent.path.clear();
    ask_for_path(agent, tick);
  }
  land(agent);
}

}  // namespace helio::detail
