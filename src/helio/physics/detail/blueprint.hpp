// What a body is built from, and how that is read from the nodes.
//
// A `BodySketch` is a body as its components stand now. It points into the world, so one costs no
// allocation. A `Blueprint` is a copy of the sketch that Jolt last heard of.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "helio/physics/components.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

inline constexpr float max_distance = 1e9F;
inline constexpr float max_scale = 1e5F;

/// Whether Jolt's arithmetic can take the pose. One that overflowed would spoil other bodies.
inline bool in_range(const Pose& pose) {
  return glm::length(pose.position) <= max_distance && glm::length(pose.scale) <= max_scale;
}

/// A scale that is read back from a turning matrix wobbles in its last bits.
inline bool same_scale(Vec3 left, Vec3 right) {
  return glm::all(glm::lessThanEqual(glm::abs(left - right), glm::abs(left) * 1e-4F));
}

struct PartSketch {
  Entity node;
  const Collider* collider = nullptr;
  Guid asset;  ///< The model or the table that its shape is made from, if any.
  Pose pose;   ///< In the space of the body's node.
};

struct BodySketch {
  Entity node;
  std::span<const PartSketch> parts;  ///< The solid colliders: its own, then depth first.
  std::optional<PartSketch> trigger;
  const RigidBody* rigid_body = nullptr;
  const Character* character = nullptr;
  Pose pose;
  Entity carrier;
  bool held = false;
  bool listens = false;
};

struct BodyPart {
  Entity node;
  Collider collider;
  Guid asset;
  Transform pose;
};

/// Jolt's own saved state leaves all this out. What a step touches is together, at the end.
struct Blueprint {
  std::vector<BodyPart> parts;
  std::optional<BodyPart> trigger;
  std::optional<Character> character;
  Entity node;
  std::optional<RigidBody> rigid_body;
  Transform pose;  ///< In the world.
  /// The character or dynamic body above one that is not dynamic. The two do not collide, or the
  /// carrier would be pushed by what it carries.
  Entity carrier;
  /// A dynamic body over ground that has not arrived. It stands still, and keeps its velocity.
  bool held = false;
  bool listens = false;  ///< Its contacts are events.

  /// What Jolt takes it for. A bare collider that a character carries is kinematic.
  [[nodiscard]] BodyKind kind() const {
    if (!rigid_body) {
      return carrier ? BodyKind::Kinematic : BodyKind::Static;
    }
    return held ? BodyKind::Static : rigid_body->kind;
  }
};

void describe(Description<BodyPart>& type);
void describe(Description<Blueprint>& type);

Blueprint blueprint_of(const BodySketch& sketch);
/// Whether a body that was built from `built` can be made to match with no rebuild, `held` aside.
bool same_build(const Blueprint& built, const BodySketch& wanted);
/// Whether `copy_state` would change nothing.
bool same_state(const Blueprint& built, const BodySketch& wanted);
/// Copies what needs no rebuild.
void copy_state(Blueprint& built, const BodySketch& wanted);

class BodySurvey {
 public:
  explicit BodySurvey(Scene& scene);

  /// Nothing if the node is no body of its own. It lasts until the next call, or a structural
  /// change. O(depth), and for a `RigidBody` O(subtree).
  [[nodiscard]] std::optional<BodySketch> sketch(Entity node);
  /// The node whose body this one's collider is a part of; null if it is its own or none. O(depth).
  [[nodiscard]] Entity whole_of(Entity node) const;
  /// The node of the body that this one is, or moves with; null if there is none. O(depth).
  [[nodiscard]] Entity body_at(Entity node) const;
  /// As `PartSketch::asset`.
  [[nodiscard]] Guid asset_of(Entity node, const Collider& collider) const;
  /// In the world, of what things can rest on. Empty if the node has none.
  [[nodiscard]] Box ground_of(Entity node) const;
  /// How far a part reaches from the node of a body that has this scale.
  [[nodiscard]] float reach_of(const Collider& collider, Guid asset, const Pose& pose,
                               Vec3 scale) const;
  /// Whether a dynamic body must be held still, where it is or is about to be.
  [[nodiscard]] bool lacks_ground(Entity node, Vec3 position, Vec3 velocity, float reach) const;

 private:
  /// Whether it has a `RigidBody` or a `Character`.
  [[nodiscard]] bool moves_itself(Entity node) const;
  /// The nearest above it that does, or null.
  [[nodiscard]] Entity mover_above(Entity node) const;
  [[nodiscard]] Entity carrier_of(Entity node) const;
  [[nodiscard]] bool is_present(Entity node) const;
  void add_parts_below(Entity root);
  /// In the space of the collider's node.
  [[nodiscard]] Box bounds_of(const Collider& collider, Guid asset) const;

  Scene& scene_;
  World& world_;
  const Type* scripts_;  ///< Known only by name, as no feature includes another. May be null.
  std::vector<PartSketch> parts_;
};

}  // namespace helio::detail
