#include "helio/physics/detail/constraints.hpp"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

namespace helio::detail {
namespace {

constexpr float unlimited = std::numeric_limits<float>::max();

JPH::Vec3 axis_of(const ConstraintEnd& end) {
  return to_jolt(glm::normalize(end.rotation * Vec3(1, 0, 0)));
}

JPH::Vec3 normal_of(const ConstraintEnd& end) {
  return to_jolt(glm::normalize(end.rotation * Vec3(0, 1, 0)));
}

JPH::EMotorState motor_state_of(const Joint& joint) {
  return joint.motor_force > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off;
}

}  // namespace

JPH::Ref<JPH::TwoBodyConstraint> make_constraint(JointKind kind, const ConstraintEnd& other,
                                                 const ConstraintEnd& own) {
  const auto create = [&](auto& settings) {
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = to_jolt(other.point);
    settings.mPoint2 = to_jolt(own.point);
    return settings.Create(other.body, own.body);
  };
  switch (kind) {
    case JointKind::Fixed: {
      JPH::FixedConstraintSettings settings;
      settings.mAxisX1 = axis_of(other);
      settings.mAxisY1 = normal_of(other);
      settings.mAxisX2 = axis_of(own);
      settings.mAxisY2 = normal_of(own);
      return create(settings);
    }
    case JointKind::Hinge: {
      JPH::HingeConstraintSettings settings;
      settings.mHingeAxis1 = axis_of(other);
      settings.mNormalAxis1 = normal_of(other);
      settings.mHingeAxis2 = axis_of(own);
      settings.mNormalAxis2 = normal_of(own);
      return create(settings);
    }
    case JointKind::Slider: {
      JPH::SliderConstraintSettings settings;
      settings.mSliderAxis1 = axis_of(other);
      settings.mNormalAxis1 = normal_of(other);
      settings.mSliderAxis2 = axis_of(own);
      settings.mNormalAxis2 = normal_of(own);
      return create(settings);
    }
    case JointKind::Distance: {
      JPH::DistanceConstraintSettings settings;
      return create(settings);
    }
  }
  std::unreachable();
}

void tune_constraint(JPH::TwoBodyConstraint& constraint, const Joint& joint) {
  const JPH::SpringSettings spring(JPH::ESpringMode::FrequencyAndDamping, joint.spring,
                                   joint.spring_damping);
  if (joint.kind == JointKind::Hinge) {
    auto& hinge = static_cast<JPH::HingeConstraint&>(constraint);
    hinge.SetLimits(std::max(joint.min.value_or(-pi), -pi), std::min(joint.max.value_or(pi), pi));
    hinge.SetLimitsSpringSettings(spring);
    hinge.GetMotorSettings().SetTorqueLimit(joint.motor_force);
    hinge.SetTargetAngularVelocity(joint.motor_speed);
    hinge.SetMotorState(motor_state_of(joint));
  } else if (joint.kind == JointKind::Slider) {
    auto& slider = static_cast<JPH::SliderConstraint&>(constraint);
    slider.SetLimits(joint.min.value_or(-unlimited), joint.max.value_or(unlimited));
    slider.SetLimitsSpringSettings(spring);
    slider.GetMotorSettings().SetForceLimit(joint.motor_force);
    slider.SetTargetVelocity(joint.motor_speed);
    slider.SetMotorState(motor_state_of(joint));
  } else if (joint.kind == JointKind::Distance) {
    auto& distance = static_cast<JPH::DistanceConstraint&>(constraint);
    if (joint.min || joint.max) {
      distance.SetDistance(joint.min.value_or(0), joint.max.value_or(unlimited));
    } else {
      distance.SetDistance(joint.rest->length, joint.rest->length);
    }
    distance.SetLimitsSpringSettings(spring);
  }
}

float constraint_position(const JPH::TwoBodyConstraint& constraint, JointKind kind) {
  switch (kind) {
    case JointKind::Fixed:
      return 0;
    case JointKind::Hinge:
      return static_cast<const JPH::HingeConstraint&>(constraint).GetCurrentAngle();
    case JointKind::Slider:
      return static_cast<const JPH::SliderConstraint&>(constraint).GetCurrentPosition();
    case JointKind::Distance: {
      const auto [other, own] = constraint_ends(constraint);
      return (own.GetTranslation() - other.GetTranslation()).Length();
    }
  }
  std::unreachable();
}

float constraint_impulse(const JPH::TwoBodyConstraint& constraint, JointKind kind) {
  switch (kind) {
    case JointKind::Fixed:
      return static_cast<const JPH::FixedConstraint&>(constraint).GetTotalLambdaPosition().Length();
    case JointKind::Hinge:
      return static_cast<const JPH::HingeConstraint&>(constraint).GetTotalLambdaPosition().Length();
    case JointKind::Slider: {
      const auto& slider = static_cast<const JPH::SliderConstraint&>(constraint);
      const JPH::Vector<2> across = slider.GetTotalLambdaPosition();
      return JPH::Vec3(across[0], across[1], slider.GetTotalLambdaPositionLimits()).Length();
    }
    case JointKind::Distance:
      return std::abs(
          static_cast<const JPH::DistanceConstraint&>(constraint).GetTotalLambdaPosition());
  }
  std::unreachable();
}

std::array<JPH::RMat44, 2> constraint_ends(const JPH::TwoBodyConstraint& constraint) {
  return {
      constraint.GetBody1()->GetCenterOfMassTransform() * constraint.GetConstraintToBody1Matrix(),
      constraint.GetBody2()->GetCenterOfMassTransform() * constraint.GetConstraintToBody2Matrix()};
}

}  // namespace helio::detail
