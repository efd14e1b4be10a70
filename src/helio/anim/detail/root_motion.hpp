// How far a clip's root joint travels over the ground, in the model's space.
#pragma once

#include "helio/anim/detail/timing.hpp"

namespace helio::detail {

/// A turn about Y, and then a shift along the ground.
struct Travel {
  Vec3 shift{0};
  Quat turn = quat_xyzw(0, 0, 0, 1);
};

/// What a move from one phase to another comes to, from where the figure stood before it.
Travel travel_between(const Rig& rig, const RigState& state, const RigClip& clip, ClipWrap wrap,
                      double from, double to);
/// Takes the travel since the clip's start out of its sampled pose.
void remove_travel(const Rig& rig, const PlayingClip& playing, PoseSpan pose);

}  // namespace helio::detail
