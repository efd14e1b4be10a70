// What scenes and scripts say about collision and motion, and what physics tells them.
#pragma once

#include "helio/core/type.hpp"

namespace helio {

enum class ColliderShape : std::uint8_t {
  Box,
  Sphere,
  Capsule,
  Cylinder,
  Ramp,
  Convex,
  Mesh,
  HeightField,
};

struct Collider {
  ColliderShape shape = ColliderShape::Box;
  Vec3 size{1};
  float radius = 0.5F;
  float height = 1;
  Vec3 offset{0};
  Guid asset;
  Guid heights;
  bool trigger = false;
  float friction = 0.5F;
  float bounce = 0;
  std::string layer = "default";
  std::vector<std::string> mask;
  bool contacts = false;

  [[nodiscard]] bool uses_model() const {
    return shape == ColliderShape::Convex || shape == ColliderShape::Mesh;
  }
  bool operator==(const Collider&) const = default;
};

enum class BodyKind : std::uint8_t { Static, Kinematic, Dynamic };

struct AxisLocks {
  bool x = false;
  bool y = false;
  bool z = false;

  bool operator==(const AxisLocks&) const = default;
};

struct RigidBody {
  BodyKind kind = BodyKind::Dynamic;
  Vec3 velocity{0};
  Vec3 angular_velocity{0};
  float mass = 1;
  float gravity_scale = 1;
  float damping = 0;
  float angular_damping = 0.05F;
  bool can_sleep = true;
  AxisLocks lock_position;
  AxisLocks lock_rotation;

  bool operator==(const RigidBody&) const = default;
};

struct Character {
  float radius = 0.35F;
  float height = 1.8F;
  Vec3 velocity{0};
  bool grounded = false;
  float gravity = 20;
  float max_slope = 0.87F;
  float step_height = 0.35F;
  float mass = 70;
  float strength = 100;
  Vec3 platform_velocity{0};
  std::string layer = "default";
  std::vector<std::string> mask;

  bool operator==(const Character&) const = default;
};

/// In m/s, along each axis.
inline constexpr float max_body_speed = 500;
/// In rad/s.
inline constexpr float max_body_spin = 47.2F;

/// In the node's space. `model` is the bounds of the model that it is made from, if it is.
Box box_of(const Collider& collider, const Box& model);

void describe(Description<ColliderShape>& type);
void describe(Description<Collider>& type);
void describe(Description<BodyKind>& type);
void describe(Description<AxisLocks>& type);
void describe(Description<RigidBody>& type);
void describe(Description<Character>& type);

}  // namespace helio
