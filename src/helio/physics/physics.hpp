// The module that moves characters and bodies, and reports what meets what. It runs on Jolt, of
// which no type leaves the module.
//
// Components are the truth. Once a tick, after Update, it hands Jolt what changed in them, steps,
// writes the results back and emits events, all before `scene_system::stepped`.
#pragma once

#include <memory>
#include <optional>

#include "helio/physics/components.hpp"
#include "helio/physics/events.hpp"
#include "helio/physics/joint.hpp"
#include "helio/physics/queries.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

class Physics final : public Module {
 public:
  static constexpr std::string_view module_name = "physics";

  Physics();
  ~Physics() override;

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name};
  }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;

  [[nodiscard]] CollisionLayers& layers() const;

  // Queries see solid things where the last step, their spawn or a teleport put them.
  /// The first on the way.
  [[nodiscard]] std::optional<RayHit> raycast(Vec3 from, Vec3 to,
                                              const QueryFilter& filter = {}) const;
  /// The first that the shape meets, as its centre goes that way.
  [[nodiscard]] Result<std::optional<RayHit>> shapecast(const QueryShape& shape, Vec3 from, Vec3 to,
                                                        const QueryFilter& filter = {}) const;
  /// Each body that the shape touches, once, in a fixed order. It lasts until the next call.
  Result<std::span<const Entity>> overlap(const QueryShape& shape, Vec3 center,
                                          const QueryFilter& filter = {});

  // These take a node that has a `RigidBody`. Vectors and points are in the world, and no point
  // means the centre of mass.
  /// Changes the component's velocities at once.
  void impulse(Entity node, Vec3 impulse, std::optional<Vec3> point = {});
  void angular_impulse(Entity node, Vec3 impulse);
  /// Acts throughout the next tick of physics.
  void add_force(Entity node, Vec3 force, std::optional<Vec3> point = {});
  void add_torque(Entity node, Vec3 torque);
  [[nodiscard]] bool sleeping(Entity node);
  void wake(Entity node);

  /// A hinge's angle, a slider's offset or a distance's length. Zero while it holds nothing.
  [[nodiscard]] float joint_position(Entity node) const;

  // Presentation only.
  /// Adds the outlines of one node's body and joint, or of all, to the scene's debug lines.
  void draw(Entity node = {}) const;
  /// Whether all are drawn after each tick's steps.
  void show_colliders(bool shown);

 private:
  struct Running;

  std::unique_ptr<Running> running_;
};

}  // namespace helio
