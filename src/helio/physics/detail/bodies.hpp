// Keeps Jolt's bodies in step with the nodes' components.
//
// Each node that physics knows has a `Body`, which remembers the components as Jolt last heard of
// them. Only a difference from that is passed on, so looking at a node too often changes nothing:
// a restored world, in which everything counts as changed, goes on as the saved one did.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <vector>

#include "helio/physics/detail/blueprint.hpp"
#include "helio/physics/detail/jolt_world.hpp"
#include "helio/physics/detail/shapes.hpp"
#include "helio/physics/layers.hpp"

namespace helio::detail {

/// Bits of a Jolt body's user data, so that its threads can pass over most bodies at a glance.
namespace body_flag {
inline constexpr std::uint64_t listens = 1;
inline constexpr std::uint64_t mixed_layers = 2;    ///< Its parts differ in layer or mask.
inline constexpr std::uint64_t mixed_surfaces = 4;  ///< They differ in friction or bounce.
}  // namespace body_flag

/// None of these is set for a blueprint that could not be built.
struct Body : Blueprint {
  JPH::BodyID id;   ///< Invalid for a node that is only a trigger.
  float reach = 0;  ///< No less than any part's from the node.
  JPH::Ref<JPH::CharacterVirtual> walker;
  JPH::ShapeRefC shape;
  JPH::ShapeRefC trigger_shape;
  LayerMask trigger_mask = all_layers;
  Layering layering;                    ///< Of the character, or of all its parts together.
  std::vector<Layering> part_layering;  ///< Only if it has several parts.
  std::vector<Entity> apart;            ///< The bodies that joints keep it from colliding with.
  std::vector<std::shared_ptr<AssetRef>> models;

  [[nodiscard]] bool is_compound() const { return parts.size() > 1; }
  /// The index of the part that a piece of its shape belongs to.
  [[nodiscard]] std::size_t part_at(const JPH::SubShapeID& piece) const;
};

using BodyHandle = Handle<Body>;

class PairFilter;

class Bodies {
 public:
  explicit Bodies(Scene& scene);
  Bodies(const Bodies&) = delete;
  Bodies& operator=(const Bodies&) = delete;
  ~Bodies();

  /// Whether a change of pose is motion, which a kinematic body makes in the next step, pushing
  /// things, or is no journey at all.
  enum class Travel : std::uint8_t { Sweep, Jump };

  /// Passes on what differs in these nodes. A blueprint's error is a fault, once.
  void reconcile(std::span<const Entity> nodes, Travel travel);
  /// The same, where an error may be that of the load or spawn.
  Status admit(const NewNodes& created);
  void teleport(Entity root);
  /// Passes on all that changed. O(changed).
  void reconcile_changed();
  /// Builds again the bodies that are made from assets that changed. O(colliders).
  void reload(const Reloaded& reloaded);

  /// Moves kinematic nodes by their velocities, and aims their bodies at them.
  void drive_kinematic(float seconds);
  /// The same for those that characters carry, once these have walked.
  void drive_carried(float seconds);
  /// Steps Jolt, and writes the new poses and velocities to the nodes.
  void step(float seconds);
  /// After a tick's steps, so that what they wrote does not come back as a change.
  void settle();

  /// Calls `visit(Body&)` for each character, or each trigger, in a fixed order.
  void each_character(auto&& visit) { each_of(characters_, visit); }
  void each_trigger(auto&& visit) { each_of(triggers_, visit); }
  void each(auto&& visit) const {
    bodies_.each([&](BodyHandle /*handle*/, const Body& body) { visit(body); });
  }
  /// Null if the node has no body of its own.
  [[nodiscard]] Body* find(Entity node) { return bodies_.find(handle_of(node)); }
  [[nodiscard]] const Body* find(Entity node) const { return bodies_.find(handle_of(node)); }
  [[nodiscard]] const Body& operator[](JPH::BodyID id) const {
    return bodies_[bodies_.handle_at(id.GetIndex())];
  }
  /// Reconciles the node first. Null unless it is a dynamic body in Jolt.
  [[nodiscard]] const JPH::Body* dynamic_body_now(Entity node);
  /// Whether any body has a `body_flag`. If none has, Jolt need not tell of its contacts.
  [[nodiscard]] bool any_flagged() const { return flagged_ != 0; }
  /// Call when its `apart` has grown.
  void filter_pairs_of(const Body& body);

  [[nodiscard]] JoltWorld& jolt() const { return *jolt_; }
  [[nodiscard]] Scene& scene() const { return scene_; }
  [[nodiscard]] const BodySurvey& survey() const { return survey_; }
  [[nodiscard]] CollisionLayers& layers() { return layers_; }

  // Jolt's state covers its constraints, so those are made between these two halves.
  void save(ByteWriter& out) const;
  void save_motion(ByteWriter& out) const;
  void restore(ByteReader& in);
  void restore_motion(ByteReader& in);

  /// Gets each body that is in Jolt just before it is taken out.
  std::function<void(Body&)> on_removing;
  /// Gets a body, but no character, that something other than physics has moved.
  std::function<void(const Body&)> on_moved;

 private:
  /// By a node's index. Each holds only if that body names the node.
  struct Known {
    BodyHandle own;
    BodyHandle whole;              ///< The body that it is a part of.
    Entity part;                   ///< The node for which `whole` holds.
    Entity gathered;               ///< The node, while it is in `gathered_`.
    std::uint64_t written_in = 0;  ///< The last step that wrote its pose to it.
  };

  void each_of(const std::set<BodyHandle>& handles, auto& visit) {
    for (const BodyHandle handle : handles) {
      visit(bodies_[handle]);
    }
  }

  [[nodiscard]] BodyHandle handle_of(Entity node) const;
  [[nodiscard]] BodyHandle whole_handle_of(Entity node) const;
  [[nodiscard]] bool knows(Entity node) const { return handle_of(node) || whole_handle_of(node); }
  Known& known(Entity node);
  void note_moved(Entity node);
  /// Replaces `due_` with the bodies that these nodes are or were in, and that are out of date.
  void gather(std::span<const Entity> nodes);
  Status reconcile_body(Entity node, Travel travel);
  void reconcile_due(Travel travel);
  void update(Body& body, const BodySketch& wanted, Travel travel);

  void make_jolt();
  Status build(BodyHandle handle);
  /// False if a model is missing or damaged, which is a fault in the log already.
  Result<bool> build_shapes(Body& body);
  Status build_character(Body& body, JPH::BodyID id);
  void build_rigid(Body& body, JPH::BodyID id);
  void remove(BodyHandle handle);

  void drive(Body& body, float seconds);
  void note_awake();
  void write_back();
  void write_back(Body& body);

  Scene& scene_;
  BodySurvey survey_;
  CollisionLayers layers_;
  Shapes shapes_;
  JPH::Ref<PairFilter> pair_filter_;
  std::unique_ptr<JoltWorld> jolt_;
  SlotMap<Body, Body> bodies_;  ///< A handle's index is that of its body in Jolt.

  // Derived from `bodies_`.
  std::vector<Known> known_;
  std::set<BodyHandle> characters_;
  std::set<BodyHandle> triggers_;
  std::set<BodyHandle> kinematic_;
  std::size_t flagged_ = 0;

  std::vector<Entity> changed_;
  std::array<ChangeCursor, 4> cursors_;
  ChangeCursor rigid_body_changes_;
  std::uint64_t ground_seen_ = 0;
  std::uint64_t steps_ = 0;
  bool settling_ = false;
  std::size_t added_ = 0;  ///< Since Jolt's trees were last balanced.
  bool overflow_reported_ = false;

  // Scratch.
  std::vector<Entity> gathered_;
  std::vector<Entity> due_;
  std::vector<Entity> teleported_;
  std::vector<std::pair<std::uint32_t, Body*>> by_depth_;
  std::vector<std::uint64_t> moved_ = std::vector<std::uint64_t>(max_bodies / 64);  ///< Bits.
};

}  // namespace helio::detail
