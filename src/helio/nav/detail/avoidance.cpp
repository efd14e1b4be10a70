#include "helio/nav/detail/avoidance.hpp"

#include "helio/nav/flat.hpp"
#include "helio/nav/walking.hpp"

namespace helio::detail {
namespace {

/// In metres, between two bodies' edges. Further than this they do not heed each other.
constexpr float sight = 2.5F;
/// In metres: what the one that gives way keeps clear.
constexpr float margin = 0.12F;
/// In seconds: how soon a gap may be closed. An overlap is opened three times as fast.
constexpr float reaction = 0.15F;
/// In seconds: how far ahead a collision is stepped aside from.
constexpr float foresight = 1.5F;

}  // namespace

Avoidance::Body Avoidance::body_of(const Walker& walker) const {
  const Vec2 square = glm::floor(glm::clamp(flat::of(walker.position) / square_size_, -1e9F, 1e9F));
  const NavAgent& agent = *walker.agent;
  const Role moves = walker.wanted == Vec2(0) ? Role::Standing : Role::Walking;
  const Role role = walker.walks() && agent.speed > 0 ? moves : Role::Fixed;
  return {{static_cast<std::int64_t>(square.x), static_cast<std::int64_t>(square.y)},
          walker.node,
          walker.position,
          flat::of(agent.velocity),
          agent.radius,
          role,
          role == Role::Walking ? agent.remaining : INFINITY,
          agent.goal,
          agent.rests() ? std::optional(agent.stopped_short) : std::nullopt};
}

bool Avoidance::comes_before(const Body& one, const Body& other) {
  return std::pair(one.square, one.node) < std::pair(other.square, other.node);
}

void Avoidance::each_near(const Body& body, const auto& visit) const {
  const auto [x, z] = body.square;
  for (std::int64_t column = x - 1; column <= x + 1; ++column) {
    for (auto other =
             std::ranges::lower_bound(bodies_, std::pair(column, z - 1), {}, &Body::square);
         other != bodies_.end() && other->square <= std::pair(column, z + 1); ++other) {
      visit(*other);
    }
  }
}

void Avoidance::survey(std::span<const Walker> walkers) {
  square_size_ = sight;
  for (const Walker& walker : walkers) {
    square_size_ = std::max(square_size_, sight + 2 * walker.agent->radius);
  }
  bodies_.clear();
  for (const Walker& walker : walkers) {
    bodies_.push_back(body_of(walker));
  }
  std::ranges::sort(bodies_, comes_before);
  for (Body& body : bodies_) {
    if (body.role == Role::Standing) {
      each_near(body, [&](const Body& other) {
        if (other.role == Role::Walking) {
          body.rank = std::min(body.rank, glm::distance(body.position, other.position));
        }
      });
    }
  }
}

std::span<const Avoidance::Neighbour> Avoidance::find_neighbours(const Body& own, float headroom,
                                                                 Neighbours& room) const {
  std::size_t count = 0;
  const auto consider = [&](const Body& other) {
    const Vec2 away = flat::of(own.position - other.position);
    const float gap = glm::length(away) - own.radius - other.radius;
    if (other.node == own.node || gap > (count < room.size() ? sight : room.back().gap) ||
        other.radius == 0 || std::abs(own.position.y - other.position.y) >= headroom) {
      return;
    }
    const bool goes_first =
        std::tie(other.role, other.rank, other.node) < std::tie(own.role, own.rank, own.node);
    // Two in the very same place part along X.
    const Vec2 apart =
        flat::squared(away) > 1e-10F ? flat::direction(away) : Vec2(goes_first ? 1 : -1, 0);
    std::size_t place = std::min(count, room.size() - 1);
    for (; place > 0 && room[place - 1].gap > gap; --place) {
      room[place] = room[place - 1];
    }
    room[place] = {&other, apart, gap, goes_first};
    count = std::min(count + 1, room.size());
  };
  each_near(own, consider);
  return std::span(room).first(own.radius > 0 ? count : 0);
}

Vec2 Avoidance::step_aside(const Body& own, Vec2 wanted, float way_left,
                           std::span<const Neighbour> near) {
  const float speed = glm::length(wanted);
  const Vec2 side = flat::left_of(flat::direction(wanted));
  float sideways = 0;
  for (const Neighbour& other : near) {
    const Vec2 offset = flat::of(other.body->position - own.position);
    const Vec2 closing = wanted - other.body->velocity;
    const float when = glm::dot(offset, closing) / std::max(flat::squared(closing), 1e-6F);
    const Vec2 passing = offset - closing * when;
    const float lack = own.radius + other.body->radius + margin - glm::length(passing);
    if (when > 0 && when < foresight && lack > 0 && glm::length(offset) < way_left) {
      // Two that meet head on both keep to the same hand.
      sideways += (glm::dot(passing, side) > 0.02F ? -lack : lack) / std::max(when, 0.3F);
    }
  }
  return flat::at_most(wanted + side * std::clamp(sideways, -speed, speed), speed);
}

Vec2 Avoidance::keep_clear(Vec2 velocity, std::span<const Neighbour> near) {
  // Each limit may undo another, so they take turns, and the nearest has the last word.
  for (int round = 0; round < 3; ++round) {
    for (const Neighbour& other : std::views::reverse(near)) {
      const float coming = glm::dot(other.body->velocity, other.away);
      const float parting = std::max(-other.gap, 0.0F) * 2 / reaction;
      const float least =
          parting + (other.goes_first ? coming - (other.gap - margin) / reaction
                                      : std::min(coming, 0.0F) - other.gap / reaction);
      velocity += other.away * std::max(least - glm::dot(velocity, other.away), 0.0F);
    }
  }
  return velocity;
}

bool Avoidance::is_crowded_out(const NavAgent& agent, std::span<const Neighbour> near) const {
  const auto came_first = [&](const Body& body) {
    return body.stopped_short && glm::distance(body.goal, agent.goal) < agent.radius + body.radius;
  };
  bool meets_them = false;
  for (const Neighbour& other : near) {
    const Body& body = *other.body;
    const float both = agent.radius + body.radius;
    // What is left of the path tells one that is beside it from one that is beyond a wall.
    const float beyond_it = agent.remaining - 2 * (both + margin);
    if (other.gap > 2 * margin) {
      break;
    }
    if (body.role == Role::Fixed && beyond_it < 0 &&
        glm::distance(body.position, agent.path.front().at) < both) {
      return true;  // It stands on the goal, and cannot give way.
    }
    meets_them = meets_them || (came_first(body) && beyond_it < *body.stopped_short);
  }
  if (!meets_them) {
    return false;
  }
  // It presses on into the half circle that they would fill, or they would stand in a long file.
  const auto count = static_cast<float>(std::ranges::count_if(bodies_, came_first));
  const float filled = 0.75F * (2 * agent.radius + margin) * std::sqrt(count + 1);
  return agent.remaining < agent.stop_distance + filled ||
         glm::length(agent.velocity) < 0.05F * agent.speed;
}

Avoidance::Choice Avoidance::choose(const Walker& walker, float seconds) const {
  const NavAgent& agent = *walker.agent;
  const Body& own = *std::ranges::lower_bound(bodies_, body_of(walker), comes_before);
  Neighbours room;
  const std::span near = find_neighbours(own, walker.spot.polygon->tile->patch->bake.height, room);
  const bool crowded_out = !agent.path.empty() && is_crowded_out(agent, near);
  const Vec2 wanted = step_aside(own, crowded_out ? Vec2(0) : walker.wanted, agent.remaining, near);
  const Vec2 eased =
      own.velocity + flat::at_most(wanted - own.velocity, agent.acceleration * seconds);
  const Vec2 clear = flat::at_most(keep_clear(eased, near), agent.speed);
  const Vec2 here = flat::of(walker.spot.at);
  if (clear == Vec2(0)) {
    return {clear, crowded_out};
  }
  return {(flat::of(slide(walker.spot, here + clear * seconds).at) - here) / seconds, crowded_out};
}

}  // namespace helio::detail
