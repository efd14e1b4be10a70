// What scenes and scripts say about finding a way, and what they are told.
#pragma once

#include "helio/core/type.hpp"

namespace helio {

inline constexpr std::string_view default_nav_mesh = "default";

struct NavMesh {
  std::string name{default_nav_mesh};
  float radius = 0.4F;
  float height = 1.8F;
  float max_slope = 0.8F;
  float step_height = 0.35F;
  float cell_size = 0;
  Vec3 size{0};
  std::vector<std::string> mask;
  bool may_be_empty = false;
  float patch_size = 0;  ///< The cook sets it to the size of a cell, where the scene streams.

  bool operator==(const NavMesh&) const = default;
};

/// The cook puts it on a node that comes and goes with these tiles.
struct NavTiles {
  /// A point of the node's space that any move, turn or scaling of the node takes elsewhere.
  static constexpr Vec3 probe{1, 2, 3};

  Guid patch;
  Vec3 baked_probe = probe;  ///< Where that was in the world when the tiles were baked.
};

struct NavObstacle {
  Vec3 size{1};
  Vec3 offset{0};
  bool blocking = true;
};

struct NavArea {
  Vec3 size{1};
  float cost = 4;
};

struct NavLink {
  Vec3 to{0, 0, -2};
  bool both_ways = true;
  float cost = 1.5F;
  float height = 0.6F;
  std::string mesh{default_nav_mesh};
};

/// A corner of a path, with how it is reached from the one before.
struct Waypoint {
  Vec3 at{0};
  float dearest = 1;  ///< The highest cost of any area on the way.
  float jump = -1;    ///< The height of the link's arc. Negative if it is reached by walking.

  [[nodiscard]] bool jumped_to() const { return jump >= 0; }
};

enum class NavStatus : std::uint8_t { Idle, Moving, Jumping, Arrived, Unreachable };

struct NavAgent {
  /// Whether it has come as near its goal as it will.
  [[nodiscard]] bool rests() const {
    return status == NavStatus::Arrived || status == NavStatus::Unreachable;
  }

  std::string mesh{default_nav_mesh};
  float speed = 3.5F;
  float acceleration = 20;
  float turn_speed = 10;
  float radius = 0.4F;
  float stop_distance = 0.1F;
  Entity target;
  bool enabled = true;

  NavStatus status = NavStatus::Idle;
  Vec3 goal{0};
  Vec3 velocity{0};
  float remaining = 0;
  bool reachable = true;
  bool on_mesh = true;

  std::vector<Waypoint> path;   ///< What is left of it, last first.
  std::int64_t asked = -1;      ///< The tick since which it has waited for a path, or negative.
  std::int64_t planned_on = 0;  ///< The `NavGraph::stamp` of its path.
  float lost = 0;               ///< For how many seconds its next corner has been out of sight.
  float flight = 0;             ///< The seconds that are left of a jump.
  Vec3 landing{0};              ///< Of that jump.
  bool cut_short = false;       ///< Whether its path is from a search that met its limit.
  std::int64_t doublings = 0;   ///< Of that limit, for its next search.
  float stopped_short = 0;      ///< How much of its path was left when it last came to rest.
  Vec3 stopped_at{0};           ///< Where that was.
  Vec3 path_end{0};             ///< Where that path led.
  Vec3 last_place{0};           ///< Where it was a tick ago.
  float balked = 0;             ///< For how many seconds its body has not gone where it steers.
  float detour = 0;             ///< The seconds that are left of a swerve round what balked it.
  std::int64_t detours = 0;     ///< How many it has made, which picks the side of the next.
};

/// A resource. Work is counted in polygons that searches visit, so it is the same on any machine.
struct NavBudget {
  std::int64_t budget = 4000;
  std::int64_t search_limit = 20'000;
  std::int64_t debt = 0;  ///< What earlier ticks spent beyond theirs.
};

struct NavArrived {
  Entity entity;
};

struct NavUnreachable {
  Entity entity;
};

struct NavJumped {
  Entity entity;
  Vec3 to{0};
};

void describe(Description<NavMesh>& type);
void describe(Description<NavTiles>& type);
void describe(Description<NavObstacle>& type);
void describe(Description<NavArea>& type);
void describe(Description<NavLink>& type);
void describe(Description<Waypoint>& type);
void describe(Description<NavStatus>& type);
void describe(Description<NavAgent>& type);
void describe(Description<NavBudget>& type);
void describe(Description<NavArrived>& type);
void describe(Description<NavUnreachable>& type);
void describe(Description<NavJumped>& type);

}  // namespace helio
