#include "helio/anim/detail/root_motion.hpp"

namespace helio::detail {
namespace {

/// `second`, from where `first` ends.
Travel then(const Travel& first, const Travel& second) {
  return {first.shift + first.turn * second.shift, first.turn * second.turn};
}

Travel undone(const Travel& travel) {
  const Quat back = glm::conjugate(travel.turn);
  return {back * -travel.shift, back};
}

class Root {
 public:
  Root(const Rig& rig, const RigState& state, const RigClip& clip)
      : joint_(rig.root),
        turns_(state.root_motion == RootMotion::MoveAndTurn),
        clip_(clip),
        above_(
            matrix_of(rig.skeleton, rig.skeleton.rest(), rig.skeleton.data().nodes[joint_].parent)),
        axes_(to_pose(above_).rotation),
        start_(clip.fitted.sample_joint(0, joint_)) {}

  [[nodiscard]] Travel travel_to(const Pose& joint) const {
    // The part of its turn that is about Y.
    const Quat turn = axes_ * joint.rotation * glm::conjugate(axes_ * start_.rotation);
    const Quat yaw = turns_ ? glm::normalize(quat_xyzw(0, turn.y, 0, turn.w)) : Travel().turn;
    const Vec3 shift =
        above_.transform_point(joint.position) - yaw * above_.transform_point(start_.position);
    return {{shift.x, 0, shift.z}, yaw};
  }

  [[nodiscard]] Travel travel_at(double share) const {
    return travel_to(clip_.fitted.sample_joint(static_cast<float>(share * clip_.length()), joint_));
  }

  [[nodiscard]] Pose in_place(Pose joint) const {
    const Travel back = undone(travel_to(joint));
    joint.position = inverse(above_).transform_point(
        back.shift + back.turn * above_.transform_point(joint.position));
    joint.rotation = glm::conjugate(axes_) * back.turn * axes_ * joint.rotation;
    return joint;
  }

 private:
  std::uint32_t joint_;
  bool turns_;
  const RigClip& clip_;
  Affine above_;
  Quat axes_;
  Pose start_;
};

bool travels(const Rig& rig, const RigState& state) {
  return rig.root != no_index && state.root_motion != RootMotion::None;
}

}  // namespace

Travel travel_between(const Rig& rig, const RigState& state, const RigClip& clip, ClipWrap wrap,
                      double from, double to) {
  Travel travel;
  if (travels(rig, state)) {
    const Root root(rig, state, clip);
    each_stretch(from, to, wrap, [&](const Stretch& stretch) {
      travel = then(travel, then(undone(root.travel_at(stretch.from)), root.travel_at(stretch.to)));
    });
  }
  return travel;
}

void remove_travel(const Rig& rig, const PlayingClip& playing, PoseSpan pose) {
  if (travels(rig, playing.state)) {
    const Root root(rig, playing.state, playing.clip);
    set_joint(pose, rig.root, root.in_place(get_joint(pose, rig.root)));
  }
}

}  // namespace helio::detail
