// Jolt's constraints, from joints. In each the first body is the other one, so that a positive
// position is the joint's own body turned about, or moved along, the axis.
#pragma once

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

#include "helio/physics/detail/jolt.hpp"
#include "helio/physics/joint.hpp"

namespace helio::detail {

struct ConstraintEnd {
  JPH::Body& body;
  Vec3 point;  ///< From the body's centre of mass, along its axes.
  Quat rotation;
};

/// It depends on nothing that moves, so a restore makes the same one. It has yet to be tuned.
JPH::Ref<JPH::TwoBodyConstraint> make_constraint(JointKind kind, const ConstraintEnd& other,
                                                 const ConstraintEnd& own);
/// Passes on the limits, the spring and the motor of a joint that has a `rest`.
void tune_constraint(JPH::TwoBodyConstraint& constraint, const Joint& joint);
float constraint_position(const JPH::TwoBodyConstraint& constraint, JointKind kind);
/// With which it held its bodies together in the last step, in kg·m/s.
float constraint_impulse(const JPH::TwoBodyConstraint& constraint, JointKind kind);
/// In the world: the other's end, then its own.
std::array<JPH::RMat44, 2> constraint_ends(const JPH::TwoBodyConstraint& constraint);

}  // namespace helio::detail
