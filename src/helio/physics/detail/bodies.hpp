// Keeps Jolt's bodies in step with the nodes' components.
//
// Each node that physics knows has a `Body`, which remembers the components as Jolt last heard of
// them. Only a difference from that is passed on, so looking at a node too often changes nothing:
// a restored world, in which everything counts as changed, goes on as the saved one did.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "helio/physics/detail/jolt_world.hpp"
#include "helio/physics/detail/shapes.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

inline constexpr float max_distance = 1e9F;
inline constexpr float max_scale = 1e5F;

/// All that a body is built from. Jolt's own saved state leaves this out.
struct Blueprint {
  Entity node;
  std::optional<Collider> collider;  ///< With the model that it uses filled in.
  std::optional<RigidBody> rigid_body;
  std::optional<Character> character;
  Transform pose;  ///< In the world.
  /// A dynamic body over ground that has not arrived. It stands still, and keeps its velocity.
  bool held = false;

  [[nodiscard]] BodyKind kind() const {
    return rigid_body && !held ? rigid_body->kind : BodyKind::Static;
  }
  /// Whether Jolt's arithmetic can take the pose. One that overflowed would spoil other bodies.
  [[nodiscard]] bool in_range() const {
    return glm::length(pose.position) <= max_distance && glm::length(pose.scale) <= max_scale;
  }
};

void describe(Description<Blueprint>& type);

/// None of these is set for a blueprint that could not be built.
struct Body : Blueprint {
  JPH::BodyID id;  ///< Invalid for a node that is only a trigger.
  JPH::Ref<JPH::CharacterVirtual> walker;
  JPH::ShapeRefC trigger;
  std::shared_ptr<AssetRef> model;
};

using BodyHandle = Handle<Body>;

class Bodies {
 public:
  explicit Bodies(Scene& scene);
  Bodies(const Bodies&) = delete;
  Bodies& operator=(const Bodies&) = delete;

  /// How a kinematic body gets to a new pose: in the next step, pushing things, or at once.
  enum class Travel : std::uint8_t { Sweep, Jump };

  /// Passes on what differs in one node. A blueprint's error is given once.
  Status reconcile(Entity node, Travel travel);
  /// The same, and reports an error as a fault.
  void reconcile_or_report(Entity node, Travel travel);
  /// Passes on all that changed. O(changed).
  void reconcile_changed();
  /// Builds again the bodies whose colliders are made from models that changed. O(colliders).
  void reload(const Reloaded& reloaded);
  /// Moves kinematic nodes by their velocities, and aims their bodies at them.
  void drive_kinematic(float seconds);
  /// Steps Jolt, and writes the new poses and velocities to the nodes.
  void step(float seconds);

  /// Calls `visit(Body&)` for each character, or each trigger, in a fixed order.
  void each_character(auto&& visit) { each_of(characters_, visit); }
  void each_trigger(auto&& visit) { each_of(triggers_, visit); }
  [[nodiscard]] Entity node_of(JPH::BodyID id) const {
    return bodies_[bodies_.handle_at(id.GetIndex())].node;
  }
  /// In the world, of what things can rest on. Empty if the node has none.
  [[nodiscard]] Box ground_of(Entity node) const;
  [[nodiscard]] JoltWorld& jolt() const { return *jolt_; }
  [[nodiscard]] Scene& scene() const { return scene_; }

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  void each_of(const std::set<BodyHandle>& handles, auto& visit) {
    for (const BodyHandle handle : handles) {
      visit(bodies_[handle]);
    }
  }

  [[nodiscard]] BodyHandle handle_of(Entity node) const;
  /// Null if the node has no collider that is made from a model.
  [[nodiscard]] Guid model_of(Entity node) const;
  /// In the node's space. Empty if it has no solid collider.
  [[nodiscard]] Box collider_box(Entity node) const;
  [[nodiscard]] std::optional<Blueprint> blueprint_of(Entity node) const;
  Status build(BodyHandle handle);
  Status build_character(Body& body, JPH::BodyID id);
  void build_rigid(Body& body, JPH::BodyID id, const JPH::Shape* shape);
  void remove(BodyHandle handle);
  void update(Body& body, const Blueprint& wanted, Travel travel);
  void drive(Body& body, float seconds);
  void write_back(std::pmr::vector<Body*>& moved);

  Scene& scene_;
  Shapes shapes_;
  std::unique_ptr<JoltWorld> jolt_;
  SlotMap<Body, Body> bodies_;  ///< A handle's index is that of its body in Jolt.

  // Derived from `bodies_`.
  std::vector<BodyHandle> by_node_;
  std::set<BodyHandle> characters_;
  std::set<BodyHandle> triggers_;
  std::set<BodyHandle> kinematic_;

  std::vector<Entity> changed_;
  std::array<ChangeCursor, 5> cursors_;
  std::uint64_t ground_seen_ = 0;
  std::size_t added_ = 0;  ///< Since Jolt's trees were last balanced.
  bool overflow_reported_ = false;
};

}  // namespace helio::detail
