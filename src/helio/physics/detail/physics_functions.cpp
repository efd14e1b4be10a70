#include "helio/physics/detail/physics_functions.hpp"

namespace helio::detail {
namespace {

Result<QueryFilter> filter_from(const RayOptions& options, const Physics& physics) {
  const Result<LayerMask> mask = physics.layers().mask(options.mask);
  if (!mask) {
    return Failure(mask.error().within("mask"));
  }
  return QueryFilter{options.ignore, *mask};
}

void declare_queries(Registry& registry, Physics& physics) {
  using Hit = Result<std::optional<RayHit>>;
  registry.function("physics", "raycast", "The first solid thing between two points, or nil.",
                    {"from", "to", "options"},
                    [&physics](Vec3 from, Vec3 to, const RayOptions& options) -> Hit {
                      return physics.raycast(from, to, HELIO_TRY(filter_from(options, physics)));
                    });
  registry.function(
      "physics", "shapecast",
      "The first solid thing that a shape meets as its centre goes between two points, or nil.",
      {"shape", "from", "to", "options"},
      [&physics](const QueryShape& shape, Vec3 from, Vec3 to, const RayOptions& options) -> Hit {
        return physics.shapecast(shape, from, to, HELIO_TRY(filter_from(options, physics)));
      });
  registry.function("physics", "overlap", "Each solid body or character that a shape touches.",
                    {"shape", "center", "options"},
                    [&physics](const QueryShape& shape, Vec3 center,
                               const RayOptions& options) -> Result<std::span<const Entity>> {
                      return physics.overlap(shape, center,
                                             HELIO_TRY(filter_from(options, physics)));
                    });
}

void declare_body_methods(Registry& registry, Physics& physics) {
  registry.method(
      "RigidBody", "impulse",
      "Gives the body a push, in kg·m/s, at a point of the world or else through its centre.",
      {"impulse", "point"}, [&physics](Entity self, Vec3 impulse, std::optional<Vec3> point) {
        physics.impulse(self, impulse, point);
      });
  registry.method(
      "RigidBody", "angular_impulse",
      "Gives a dynamic body a twist, in kg·m²/s, about the world's axes.", {"impulse"},
      [&physics](Entity self, Vec3 impulse) { physics.angular_impulse(self, impulse); });
  registry.method("RigidBody", "add_force",
                  "Pushes a dynamic body for one tick, in N, at a point of the world or else "
                  "through its centre.",
                  {"force", "point"},
                  [&physics](Entity self, Vec3 force, std::optional<Vec3> point) {
                    physics.add_force(self, force, point);
                  });
  registry.method("RigidBody", "add_torque",
                  "Twists a dynamic body for one tick, in N·m, about the world's axes.", {"torque"},
                  [&physics](Entity self, Vec3 torque) { physics.add_torque(self, torque); });
  registry.property("RigidBody", "sleeping", "Whether it is dynamic, and at rest until disturbed.",
                    [&physics](Entity self) { return physics.sleeping(self); });
  registry.method("RigidBody", "wake", "Ends its sleep.", {},
                  [&physics](Entity self) { physics.wake(self); });
}

}  // namespace

void declare_physics_functions(Registry& registry, Physics& physics) {
  declare_queries(registry, physics);
  declare_body_methods(registry, physics);
  registry.property("Joint", "position",
                    "A hinge's angle in radians, a slider's offset or a distance's length.",
                    [&physics](Entity self) { return physics.joint_position(self); });
  registry.function(
      "draw", "colliders",
      "Shows the outlines of a node's body and joint, or else of all, until the next tick.",
      {"node"}, [&physics](std::optional<Entity> node) { physics.draw(node.value_or(Entity())); });
}

}  // namespace helio::detail
