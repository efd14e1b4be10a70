// An animator's pose. It follows from the arguments alone, so any thread can work it out.
#pragma once

#include "helio/anim/detail/rig.hpp"

namespace helio::detail {

/// Room for the poses that go into one. It grows to what it is used for.
using PoseScratch = std::vector<PoseGroup>;

/// A limb's goal, in the model's space.
struct Reach {
  std::uint32_t joint = 0;  ///< It has a grandparent.
  Affine goal;
  std::uint32_t anchor = no_index;  ///< A joint that `goal` is relative to, but for its scale.
  std::optional<Vec3> pole;
  bool turn = false;
  float weight = 1;
};

void evaluate(const Rig& rig, const Animator& animator, PoseScratch& scratch, PoseSpan pose);

/// Two-bone IK. A target that is out of reach is pointed at.
void bend(const Skeleton& skeleton, const Reach& reach, PoseSpan pose);

}  // namespace helio::detail
