// An agent, as the steps of one tick hand it on.
#pragma once

#include "helio/nav/components.hpp"
#include "helio/nav/graph.hpp"

namespace helio::detail {

/// The fields of a `Character`, which navigation knows only by their names.
struct Legs {
  Vec3* velocity = nullptr;  ///< Null if the node has none.
  bool grounded = true;
  float gravity = 20;
  bool weightless = false;  ///< If so, `gravity` is only that of its jumps, which physics ignores.
};

enum class News : std::uint8_t { None, Arrived, Unreachable, Jumped };

struct Walker {
  /// Whether this tick moves it along the mesh.
  [[nodiscard]] bool walks() const {
    return agent->enabled && spot.polygon != nullptr && agent->status != NavStatus::Jumping;
  }

  Entity node;
  NavAgent* agent = nullptr;
  Legs legs;
  Vec3 position{0};
  const NavGraph* graph = nullptr;
  NavSpot spot;    ///< With no polygon if it is off the mesh.
  Vec2 wanted{0};  ///< The velocity that it would have, were it alone.
  Vec2 chosen{0};
  News news = News::None;
};

}  // namespace helio::detail
