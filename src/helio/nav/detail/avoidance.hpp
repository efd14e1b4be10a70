// Keeps agents clear of one another.
//
// Each steps aside from those that it would soon run into, and then holds to a speed at which it
// touches none. Of two that meet, the one with less of its way left goes first: the other keeps a
// margin from it, and so backs off as it comes. That order is total, so no ring of agents can wait
// for one another, as they do at a doorway when each takes half the care.
// Those that stand come last, in the order of how near they are to one that walks, so that a push
// is handed outwards through a standing crowd.
#pragma once

#include "helio/nav/detail/walker.hpp"

namespace helio::detail {

class Avoidance {
 public:
  struct Choice {
    Vec2 velocity{0};
    bool crowded_out = false;  ///< It is as near its goal as those who are there let it come.
  };

  /// Notes where all are, and how they moved in the last tick. O(n log n).
  void survey(std::span<const Walker> walkers);
  /// For one of those. Any thread may call it. O(those within a few metres).
  [[nodiscard]] Choice choose(const Walker& walker, float seconds) const;

 private:
  enum class Role : std::uint8_t { Fixed, Walking, Standing };

  struct Body {
    std::pair<std::int64_t, std::int64_t> square;
    Entity node;
    Vec3 position;
    Vec2 velocity;
    float radius;
    Role role;
    float rank;  ///< Within its role, lower goes first.
    Vec3 goal;
    std::optional<float> stopped_short;  ///< Of that, if it has come to rest there.
  };

  struct Neighbour {
    const Body* body;
    Vec2 away;  ///< From it, with a length of 1.
    float gap;
    bool goes_first;
  };

  static constexpr std::size_t most_neighbours = 8;
  using Neighbours = std::array<Neighbour, most_neighbours>;

  [[nodiscard]] Body body_of(const Walker& walker) const;
  /// Calls `visit` with each body in that one's square and in those round it.
  void each_near(const Body& body, const auto& visit) const;
  /// The nearest, in order.
  std::span<const Neighbour> find_neighbours(const Body& own, float headroom,
                                             Neighbours& room) const;
  static Vec2 step_aside(const Body& own, Vec2 wanted, float way_left,
                         std::span<const Neighbour> near);
  static Vec2 keep_clear(Vec2 velocity, std::span<const Neighbour> near);
  /// O(all agents) in the ticks in which it touches one that has come to rest at its goal.
  [[nodiscard]] bool is_crowded_out(const NavAgent& agent, std::span<const Neighbour> near) const;

  static bool comes_before(const Body& one, const Body& other);

  std::vector<Body> bodies_;  ///< In order of square, and then of node.
  float square_size_ = 1;
};

}  // namespace helio::detail
