// Pushes on bodies. An impulse changes the component at once; a force waits for the steps.
#pragma once

#include <optional>
#include <vector>

#include "helio/physics/detail/bodies.hpp"

namespace helio::detail {

/// Each function is as `Physics` describes it.
class Forces {
 public:
  explicit Forces(Bodies& bodies) : bodies_(bodies) {}

  void impulse(Entity node, Vec3 impulse, std::optional<Vec3> point);
  void angular_impulse(Entity node, Vec3 impulse);
  void add_force(Entity node, Vec3 force, std::optional<Vec3> point);
  void add_torque(Entity node, Vec3 torque);

  /// Before each step of a tick.
  void apply();
  /// After the last.
  void clear() { pending_.clear(); }

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  struct Pending {
    Entity node;
    Vec3 force;
    Vec3 torque;
  };

  /// About the body's centre of mass, as it is now.
  Vec3 moment_of(Entity node, Vec3 push, Vec3 point);

  Bodies& bodies_;
  std::vector<Pending> pending_;
};

}  // namespace helio::detail
