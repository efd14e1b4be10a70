// What can be asked of the solid things in a world, and the answers.
#pragma once

#include "helio/physics/components.hpp"
#include "helio/physics/layers.hpp"

namespace helio {

struct QueryFilter {
  Entity ignore;  ///< A collider's node; or a body's, for all that it is made of and carries.
  LayerMask mask = all_layers;
};

/// `QueryFilter`, as scripts write it.
struct RayOptions {
  Entity ignore;
  std::vector<std::string> mask;
};

/// A box, sphere, capsule or cylinder, with the sizes that a `Collider` has.
struct QueryShape {
  ColliderShape shape = ColliderShape::Sphere;
  Vec3 size{1};
  float radius = 0.5F;
  float height = 1;
  Quat rotation = quat_xyzw(0, 0, 0, 1);
};

struct RayHit {
  Entity entity;
  Vec3 point{0};
  Vec3 normal{0};
  float distance = 0;
  Entity body;
};

void describe(Description<RayOptions>& type);
void describe(Description<QueryShape>& type);
void describe(Description<RayHit>& type);

}  // namespace helio
