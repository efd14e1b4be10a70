#include "helio/physics/components.hpp"

#include "helio/asset/catalog.hpp"

namespace helio {
namespace {

// Jolt works in single precision, and is made for things from centimetres to kilometres.
constexpr FieldOptions length{.min = 0.001, .max = 100'000, .unit = "m"};
constexpr FieldOptions speed{.min = -max_body_speed, .max = max_body_speed, .unit = "m/s"};
constexpr FieldOptions body_mass{.min = 0.001, .max = 1e9, .unit = "kg"};
constexpr FieldOptions damping_rate{.min = 0, .max = 60, .unit = "1/s"};
constexpr std::string_view layer_doc = "`default`, or a name from `assets/layers.json`.";
constexpr std::string_view mask_doc =
    "The layers that it meets; `!name` leaves one out. Empty means all.";

}  // namespace

Box box_of(const Collider& collider, const Box& model) {
  const auto of_size = [&](Vec3 size) {
    return Box{collider.offset - size * 0.5F, collider.offset + size * 0.5F};
  };
  const float width = 2 * collider.radius;
  switch (collider.shape) {
    case ColliderShape::Box:
    case ColliderShape::Ramp:
    case ColliderShape::HeightField:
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
  type.choices({"box", "sphere", "capsule", "cylinder", "ramp", "convex", "mesh", "height_field"});
}

void describe(Description<Collider>& type) {
  type.doc(
          "A solid shape, or a trigger, which follows the node's scale. Alone, it is static; a "
          "solid one below a `RigidBody` is a part of that body.")
      .field("shape", &Collider::shape,
             "Round shapes stand along Y, and a ramp rises towards -Z. `convex` wraps a model; "
             "`mesh` is its very triangles. That and `height_field` cannot be dynamic.")
      .field("size", &Collider::size, "The full extents of a box, ramp or height field.", length)
      .field("radius", &Collider::radius, "Of a sphere, capsule or cylinder.", length)
      .field("height", &Collider::height, "Of a capsule or cylinder, from end to end.", length)
      .field("offset", &Collider::offset, "From the node to the shape's centre.",
             {.min = -length.max, .max = length.max, .unit = "m"})
      .field("asset", &Collider::asset,
             "The model of a `convex` or `mesh` shape. None means the node's `Model`.",
             {.asset_type = asset_type::model})
      .field("heights", &Collider::heights,
             "The table of a `height_field`: rows along Z of heights along X, from 0 to 1.",
             {.asset_type = asset_type::table})
      .field("trigger", &Collider::trigger, "Whether it only reports what is inside it.")
      .field("friction", &Collider::friction, "0 is ice. Two bodies use the geometric mean.",
             {.min = 0, .max = 100})
      .field("bounce", &Collider::bounce,
             "The share of speed that a collision gives back. Two bodies use the larger.",
             {.min = 0, .max = 1})
      .field("layer", &Collider::layer, layer_doc)
      .field("mask", &Collider::mask, mask_doc)
      .field("contacts", &Collider::contacts,
             "Whether its body's contacts are events even if no script is on the body's node.");
}

void describe(Description<BodyKind>& type) {
  type.choices({"static", "kinematic", "dynamic"});
}

void describe(Description<AxisLocks>& type) {
  type.doc("Which of the world's axes are locked.")
      .field("x", &AxisLocks::x)
      .field("y", &AxisLocks::y)
      .field("z", &AxisLocks::z);
}

void describe(Description<RigidBody>& type) {
  type.doc("Makes the node move, with its `Collider` and the solid ones below it as one body.")
      .field("kind", &RigidBody::kind,
             "A `dynamic` body falls and is pushed. A `kinematic` one goes where its velocity or "
             "its `Transform` says, and pushes and carries others.")
      .field("velocity", &RigidBody::velocity, "In the world.", speed)
      .field("angular_velocity", &RigidBody::angular_velocity,
             "About the world's axes, up to 47 in all.",
             {.min = -47.2, .max = 47.2, .unit = "rad/s"})
      .field("mass", &RigidBody::mass, "Of the whole body, spread evenly through its colliders.",
             body_mass)
      .field("gravity_scale", &RigidBody::gravity_scale, "Multiplies 9.81 m/s².",
             {.min = -1000, .max = 1000})
      .field("damping", &RigidBody::damping, "How fast its velocity fades.", damping_rate)
      .field("angular_damping", &RigidBody::angular_damping, "How fast its spin fades.",
             damping_rate)
      .field("can_sleep", &RigidBody::can_sleep,
             "Whether it falls asleep when it has come to rest.")
      .field("lock_position", &RigidBody::lock_position,
             "Axes that a dynamic body does not move along.")
      .field("lock_rotation", &RigidBody::lock_rotation, "Axes that it does not turn about.");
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
             {.min = 0, .max = 100, .unit = "m"})
      .field("mass", &Character::mass, "What it weighs on a dynamic body below it.", body_mass)
      .field("strength", &Character::strength,
             "The most force with which it pushes dynamic bodies.",
             {.min = 0, .max = 1e9, .unit = "N"})
      .field("platform_velocity", &Character::platform_velocity,
             "Along X and Z, that of what it stands on or last stood on. It keeps this in the air.",
             speed)
      .field("layer", &Character::layer, layer_doc)
      .field("mask", &Character::mask, mask_doc);
}

}  // namespace helio
