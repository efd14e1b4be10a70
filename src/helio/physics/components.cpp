#include "helio/physics/components.hpp"

#include "helio/asset/catalog.hpp"

namespace helio {
namespace {

// Jolt works in single precision, and is made for things from centimetres to kilometres.
constexpr FieldOptions length{.min = 0.001, .max = 100'000, .unit = "m"};
constexpr FieldOptions speed{.min = -500, .max = 500, .unit = "m/s"};

template <class Event>
void describe_trigger(Description<Event>& type, std::string_view doc) {
  type.doc(doc).field("entity", &Event::entity).field("other", &Event::other, "The other node.");
}

}  // namespace

Box box_of(const Collider& collider, const Box& model) {
  const auto of_size = [&](Vec3 size) {
    return Box{collider.offset - size * 0.5F, collider.offset + size * 0.5F};
  };
  const float width = 2 * collider.radius;
  switch (collider.shape) {
    case ColliderShape::Box:
    case ColliderShape::Ramp:
      return of_size(collider.size);
    case ColliderShape::Sphere:
      return of_size(Vec3(width));
    case ColliderShape::Capsule:
      return of_size({width, std::max(collider.height, width), width});
    case ColliderShape::Cylinder:
      return of_size({width, collider.height, width});
    case ColliderShape::Convex:
    case ColliderShape::Mesh:
      break;
  }
  return {model.min + collider.offset, model.max + collider.offset};
}

void describe(Description<ColliderShape>& type) {
  type.choices({"box", "sphere", "capsule", "cylinder", "ramp", "convex", "mesh"});
}

void describe(Description<Collider>& type) {
  type.doc("A solid shape, or a trigger, which follows the node's scale. Alone, it is static.")
      .field("shape", &Collider::shape,
             "Round shapes stand along Y, and a ramp rises towards -Z. `convex` wraps a model; "
             "`mesh` is its very triangles, and cannot be dynamic.")
      .field("size", &Collider::size, "The full extents of a box or ramp.", length)
      .field("radius", &Collider::radius, "Of a sphere, capsule or cylinder.", length)
      .field("height", &Collider::height, "Of a capsule or cylinder, from end to end.", length)
      .field("offset", &Collider::offset, "From the node to the shape's centre.",
             {.min = -length.max, .max = length.max, .unit = "m"})
      .field("asset", &Collider::asset,
             "The model of a `convex` or `mesh` shape. None means the node's `Model`.",
             {.asset_type = asset_type::model})
      .field("trigger", &Collider::trigger, "Whether it only reports what is inside it.")
      .field("friction", &Collider::friction, "0 is ice. Two bodies use the geometric mean.",
             {.min = 0, .max = 100})
      .field("bounce", &Collider::bounce,
             "The share of speed that a collision gives back. Two bodies use the larger.",
             {.min = 0, .max = 1});
}

void describe(Description<BodyKind>& type) {
  type.choices({"static", "kinematic", "dynamic"});
}

void describe(Description<RigidBody>& type) {
  type.doc("Makes the node, and its `Collider`, move.")
      .field("kind", &RigidBody::kind,
             "A `dynamic` body falls and is pushed. A `kinematic` one goes where its velocity or "
             "its `Transform` says, and pushes and carries others.")
      .field("velocity", &RigidBody::velocity, "In the world.", speed)
      .field("angular_velocity", &RigidBody::angular_velocity,
             "About the world's axes, up to 47 in all.",
             {.min = -47.2, .max = 47.2, .unit = "rad/s"})
      .field("mass", &RigidBody::mass, "Of the whole body.",
             {.min = 0.001, .max = 1e9, .unit = "kg"})
      .field("gravity_scale", &RigidBody::gravity_scale, "Multiplies 9.81 m/s².",
             {.min = -1000, .max = 1000});
}

void describe(Description<Character>& type) {
  type.doc("An upright capsule that walks, with its feet at the node. It ignores the node's scale.")
      .field("radius", &Character::radius, "Of its capsule.", length)
      .field("height", &Character::height, "From feet to head.", length)
      .field("velocity", &Character::velocity,
             "Over the ground. Set X and Z to walk, and Y to jump; gravity, floors and ceilings "
             "change Y.",
             speed)
      .field("grounded", &Character::grounded,
             "Whether it stands on something that it can walk on.", {.read_only = true})
      .field("gravity", &Character::gravity, "Downwards.", {.min = 0, .max = 1000, .unit = "m/s²"})
      .field("max_slope", &Character::max_slope, "It slides down anything steeper.",
             {.min = 0.02, .max = 1.57, .unit = "rad"})
      .field("step_height", &Character::step_height, "The highest step that it walks up or down.",
             {.min = 0, .max = 100, .unit = "m"});
}

void describe(Description<TriggerEnter>& type) {
  describe_trigger(type, "A body or character came into a trigger. Both nodes hear of it.");
}

void describe(Description<TriggerStay>& type) {
  describe_trigger(type, "It is still inside, in each later tick.");
}

void describe(Description<TriggerExit>& type) {
  describe_trigger(type, "It has left, or one of the two is gone, so `other` may not be valid.");
}

void describe(Description<RayOptions>& type) {
  type.field("ignore", &RayOptions::ignore, "A node that the ray goes through.");
}

void describe(Description<RayHit>& type) {
  type.field("entity", &RayHit::entity, "The node that was hit.")
      .field("point", &RayHit::point, "In the world.")
      .field("normal", &RayHit::normal, "Out of the surface, of length 1.")
      .field("distance", &RayHit::distance, "From the start of the ray.", {.unit = "m"});
}

}  // namespace helio
