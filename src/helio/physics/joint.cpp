#include "helio/physics/joint.hpp"

namespace helio {

Status check_joint(const Joint& joint) {
  const float least = joint.min.value_or(0);
  const float most = joint.max.value_or(0);
  if (joint.kind == JointKind::Fixed) {
    return {};
  }
  if (joint.kind == JointKind::Distance) {
    return least < 0 || most < 0 || (joint.max && least > most)
               ? fail("a distance needs 0 ≤ min ≤ max")
               : Status();
  }
  if (glm::length(joint.axis) < 1e-6F) {
    return fail("the axis has no direction");
  }
  if (least > 0 || most < 0) {
    return fail("the limits are measured from how it stands at first, so min ≤ 0 ≤ max");
  }
  if (joint.kind == JointKind::Hinge && std::max(-least, most) > pi + 0.01F) {
    return fail("a hinge's limits are in radians, from -π to π");
  }
  return {};
}

void describe(Description<JointKind>& type) {
  type.choices({"fixed", "hinge", "slider", "distance"});
}

void describe(Description<JointEnd>& type) {
  type.field("body", &JointEnd::body)
      .field("point", &JointEnd::point)
      .field("rotation", &JointEnd::rotation);
}

void describe(Description<JointRest>& type) {
  type.field("kind", &JointRest::kind)
      .field("other", &JointRest::other)
      .field("anchor", &JointRest::anchor)
      .field("other_anchor", &JointRest::other_anchor)
      .field("axis", &JointRest::axis)
      .field("own_end", &JointRest::own_end)
      .field("other_end", &JointRest::other_end)
      .field("length", &JointRest::length);
}

void describe(Description<Joint>& type) {
  constexpr FieldOptions place{.min = -100'000, .max = 100'000, .unit = "m"};
  constexpr FieldOptions limit{.min = -100'000, .max = 100'000};
  type.doc("Ties the body that the node is, or is below, to another, as the two stand at first.")
      .field("kind", &Joint::kind,
             "A `hinge` turns about `axis`, a `slider` moves along it, and `distance` is a rod or "
             "a rope between the two anchors.")
      .field("other", &Joint::other, "The other body, or a node below it. None means the world.")
      .field("anchor", &Joint::anchor, "Where it is, in this node's space.", place)
      .field("other_anchor", &Joint::other_anchor,
             "The far end of a `distance`, in the space of `other` or of the world.", place)
      .field("axis", &Joint::axis, "Of a hinge or slider, in this node's space.",
             {.min = -1000, .max = 1000})
      .field("min", &Joint::min,
             "The least `position`. A `distance` with no limit keeps its length.", limit)
      .field("max", &Joint::max, "The greatest `position`.", limit)
      .field("spring", &Joint::spring, "Above 0, the limits give, and pull back at this frequency.",
             {.min = 0, .max = 30, .unit = "Hz"})
      .field("spring_damping", &Joint::spring_damping, "At 1 the spring does not overshoot.",
             {.min = 0, .max = 100})
      .field("motor_speed", &Joint::motor_speed, "What a hinge (rad/s) or slider (m/s) drives at.",
             {.min = -500, .max = 500})
      .field("motor_force", &Joint::motor_force,
             "The motor's greatest torque (N·m) or force (N). With no speed, it is friction.",
             {.min = 0, .max = 1e12})
      .field("break_force", &Joint::break_force, "It breaks when it has to bear more than this.",
             {.min = 0, .max = 1e12, .unit = "N"})
      .field("broken", &Joint::broken, "It holds nothing. Clear this to tie the two as they stand.")
      .field("collide", &Joint::collide, "Whether the two bodies collide with each other.")
      .field("rest", &Joint::rest, {}, {.hidden = true})
      .field("refused", &Joint::refused, {}, {.hidden = true});
}

void describe(Description<JointBreak>& type) {
  type.doc("The node's `Joint` had to bear more than its `break_force`.")
      .field("entity", &JointBreak::entity);
}

}  // namespace helio
