// What scenes and scripts say about collision and motion, and what physics tells them.
#pragma once

#include "helio/core/type.hpp"

namespace helio {

enum class ColliderShape : std::uint8_t { Box, Sphere, Capsule, Cylinder, Ramp, Convex, Mesh };

struct Collider {
  ColliderShape shape = ColliderShape::Box;
  Vec3 size{1};
  float radius = 0.5F;
  float height = 1;
  Vec3 offset{0};
  Guid asset;
  bool trigger = false;
  float friction = 0.5F;
  float bounce = 0;

  bool operator==(const Collider&) const = default;
};

enum class BodyKind : std::uint8_t { Static, Kinematic, Dynamic };

struct RigidBody {
  BodyKind kind = BodyKind::Dynamic;
  Vec3 velocity{0};
  Vec3 angular_velocity{0};
  float mass = 1;
  float gravity_scale = 1;
};

struct Character {
  float radius = 0.35F;
  float height = 1.8F;
  Vec3 velocity{0};
  bool grounded = false;
  float gravity = 20;
  float max_slope = 0.87F;
  float step_height = 0.35F;
};

/// Each of the two nodes gets its own event, with the other in it.
struct TriggerEvent {
  Entity entity;
  Entity other;
};

struct TriggerEnter : TriggerEvent {};
struct TriggerStay : TriggerEvent {};
struct TriggerExit : TriggerEvent {};

struct RayOptions {
  Entity ignore;
};

struct RayHit {
  Entity entity;
  Vec3 point{0};
  Vec3 normal{0};
  float distance = 0;
};

/// In the node's space. `model` is the bounds of the model that it is made from, if it is.
Box box_of(const Collider& collider, const Box& model);

void describe(Description<ColliderShape>& type);
void describe(Description<Collider>& type);
void describe(Description<BodyKind>& type);
void describe(Description<RigidBody>& type);
void describe(Description<Character>& type);
void describe(Description<TriggerEnter>& type);
void describe(Description<TriggerStay>& type);
void describe(Description<TriggerExit>& type);
void describe(Description<RayOptions>& type);
void describe(Description<RayHit>& type);

}  // namespace helio
