// A joint ties the body that its node is, or is below, to another body or to the world.
#pragma once

#include "helio/core/error.hpp"
#include "helio/core/type.hpp"

namespace helio {

enum class JointKind : std::uint8_t { Fixed, Hinge, Slider, Distance };

/// Where a joint holds one of its bodies.
struct JointEnd {
  Entity body;                            ///< Null for the world.
  Vec3 point{0};                          ///< In the body's space, so it follows its scale.
  Quat rotation = quat_xyzw(0, 0, 0, 1);  ///< Relative to the body. Its X is the joint's axis.

  bool operator==(const JointEnd&) const = default;
};

/// How the two bodies stood when a joint first held them, from which it measures. It is kept in
/// the component, so it outlives a body that is rebuilt, switched off or streamed out.
struct JointRest {
  // The fields that it was taken with. It is taken again when one of them changes.
  JointKind kind = JointKind::Fixed;
  Entity other;
  Vec3 anchor{0};
  Vec3 other_anchor{0};
  Vec3 axis{0};

  JointEnd own_end;
  JointEnd other_end;
  float length = 0;

  bool operator==(const JointRest&) const = default;
};

struct Joint {
  JointKind kind = JointKind::Fixed;
  Entity other;
  Vec3 anchor{0};
  Vec3 other_anchor{0};
  Vec3 axis{0, 1, 0};
  std::optional<float> min;
  std::optional<float> max;
  float spring = 0;
  float spring_damping = 0.5F;
  float motor_speed = 0;
  float motor_force = 0;
  std::optional<float> break_force;
  bool broken = false;
  bool collide = false;
  std::optional<JointRest> rest;
  bool refused = false;  ///< Its fault has been reported.

  bool operator==(const Joint&) const = default;
};

struct JointBreak {
  Entity entity;
};

/// Whether its axis and its limits suit its kind.
Status check_joint(const Joint& joint);

void describe(Description<JointKind>& type);
void describe(Description<JointEnd>& type);
void describe(Description<JointRest>& type);
void describe(Description<Joint>& type);
void describe(Description<JointBreak>& type);

}  // namespace helio
