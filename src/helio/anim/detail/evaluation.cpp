#include "helio/anim/detail/evaluation.hpp"

#include "helio/anim/detail/root_motion.hpp"

namespace helio::detail {
namespace {

/// Blends a layer's clips into `pose`, as they stand or at their starts. What a clip does not drive
/// is taken from `below`, if that is given. Gives their whole weight, which states with no clip
/// have no part in.
float mix_clips(const Rig& rig, const Animator& animator, std::size_t layer, bool at_start,
                ConstPoseSpan below, PoseSpan pose, PoseSpan spare) {
  float total = 0;
  each_playing_clip(rig, animator, layer, [&](const PlayingClip& playing) {
    const PoseSpan into = total == 0 ? pose : spare;
    playing.clip.fitted.sample(at_start ? 0 : playing.time, into);
    remove_travel(rig, playing, into);
    if (!below.empty()) {
      blend(rig.skeleton, into, below, 1, playing.clip.fitted.undriven());
    }
    if (std::exchange(total, total + playing.weight) != 0) {
      blend(rig.skeleton, pose, spare, playing.weight / total);
    }
  });
  return total;
}

void set_morphs(const Skeleton& skeleton, std::span<const NamedNumber> morphs, PoseSpan pose) {
  const SkeletonData& data = skeleton.data();
  for (const auto& [name, number] : morphs) {
    for (std::size_t weight = 0; weight < data.weights.size(); ++weight) {
      if (data.weight_names[weight].of(data.names) == name) {
        number_at(pose, skeleton.place_of_weight(weight)) = number;
      }
    }
  }
}

/// At length 1, or zero.
Vec3 unit(Vec3 vector) {
  const float length = glm::length(vector);
  return length > 1e-12F ? vector / length : Vec3(0);
}

/// The part of `vector` that is square to `axis`, at length 1; or zero if there is hardly any.
Vec3 across(Vec3 vector, Vec3 axis) {
  const Vec3 square = unit(vector) - axis * glm::dot(unit(vector), axis);
  return glm::length(square) > 1e-4F ? unit(square) : Vec3(0);
}

Vec3 any_across(Vec3 axis) {
  return across(std::abs(axis.z) < 0.9F ? Vec3(0, 0, -1) : Vec3(0, 1, 0), axis);
}

/// The least turn between two directions.
Quat turn_between(Vec3 from, Vec3 to) {
  const Vec3 half = unit(from) + unit(to);
  const Vec3 middle = glm::length(half) > 1e-4F ? unit(half) : any_across(unit(from));
  const Vec3 axis = glm::cross(unit(from), middle);
  return glm::normalize(quat_xyzw(axis.x, axis.y, axis.z, glm::dot(unit(from), middle)));
}

/// Turns a joint so that what points along `from` points along `to`, in the model's space.
void swing(const Skeleton& skeleton, PoseSpan pose, std::uint32_t joint, Vec3 from, Vec3 to) {
  const Affine to_parent = inverse(matrix_of(skeleton, pose, skeleton.data().nodes[joint].parent));
  Pose local = get_joint(pose, joint);
  local.rotation = turn_between(to_parent.transform_vector(from), to_parent.transform_vector(to)) *
                   local.rotation;
  set_joint(pose, joint, local);
}

}  // namespace

void evaluate(const Rig& rig, const Animator& animator, PoseScratch& scratch, PoseSpan pose) {
  const Skeleton& skeleton = rig.skeleton;
  const std::size_t size = pose.size();
  scratch.resize(std::max(scratch.size(), 3 * size));
  const PoseSpan mixed = PoseSpan(scratch).first(size);
  const PoseSpan spare = PoseSpan(scratch).subspan(size, size);
  const PoseSpan reference = PoseSpan(scratch).subspan(2 * size, size);
  std::ranges::copy(skeleton.rest(), pose.begin());
  for (std::size_t layer = 0; layer < animator.layers.size(); ++layer) {
    const bool additive = rig.machine.layers[layer].additive;
    const PoseSpan below = layer > 0 && !additive ? pose : PoseSpan();
    float share = weight_of_layer(rig, animator, layer);
    share *= share > 0 ? mix_clips(rig, animator, layer, false, below, mixed, spare) : 0;
    if (share == 0) {
      continue;
    }
    if (additive) {
      mix_clips(rig, animator, layer, true, {}, reference, spare);
      add_difference(skeleton, pose, reference, mixed);
    }
    blend(skeleton, pose, mixed, share, rig.masks[layer]);
  }
  set_morphs(skeleton, animator.morphs, pose);
}

void bend(const Skeleton& skeleton, const Reach& reach, PoseSpan pose) {
  const std::uint32_t end = reach.joint;
  const std::uint32_t middle = skeleton.data().nodes[end].parent;
  const std::uint32_t top = skeleton.data().nodes[middle].parent;
  const std::array joints = {top, middle, end};
  const std::array before = {get_joint(pose, top), get_joint(pose, middle), get_joint(pose, end)};
  const auto position_of = [&](std::uint32_t joint) {
    return matrix_of(skeleton, pose, joint).position();
  };
  const Pose anchor = to_pose(matrix_of(skeleton, pose, reach.anchor));
  const Pose goal = to_pose(to_affine(Pose{anchor.position, anchor.rotation}) * reach.goal);
  const Vec3 start = position_of(top);
  const Vec3 upper = position_of(middle) - start;
  const Vec3 whole = position_of(end) - start;
  const float upper_length = glm::length(upper);
  const float lower_length = glm::distance(upper, whole);
  const Vec3 way = unit(goal.position - start);
  if (way == Vec3(0) || upper_length == 0 || lower_length == 0) {
    return;
  }

  // The law of cosines gives how far along the way the middle joint is, and how far to its side.
  const float span = std::clamp(glm::distance(goal.position, start),
                                std::abs(upper_length - lower_length), upper_length + lower_length);
  const float along =
      (span + (upper_length - lower_length) * (upper_length + lower_length) / span) / 2;
  const float aside = std::sqrt(std::max(upper_length * upper_length - along * along, 0.0F));
  const Vec3 side_before = turn_between(whole, way) * across(upper, unit(whole));
  Vec3 side = across(reach.pole ? *reach.pole - start : Vec3(0), way);
  side = side != Vec3(0) ? side : side_before != Vec3(0) ? side_before : any_across(way);

  // The whole limb is aimed and rolled first, so that its hinge still bends about its own axis.
  swing(skeleton, pose, top, whole, way);
  if (side_before != Vec3(0)) {
    const Vec3 halfway = across(side_before + side, way);
    const Vec3 via = halfway != Vec3(0) ? halfway : glm::cross(way, side);
    swing(skeleton, pose, top, side_before, via);
    swing(skeleton, pose, top, via, side);
  }
  swing(skeleton, pose, top, position_of(middle) - start, way * along + side * aside);
  const Vec3 hinge = position_of(middle);
  swing(skeleton, pose, middle, position_of(end) - hinge, start + way * span - hinge);
  if (reach.turn) {
    Pose local = before.back();
    local.rotation =
        glm::conjugate(to_pose(matrix_of(skeleton, pose, middle)).rotation) * goal.rotation;
    set_joint(pose, end, local);
  }
  for (std::size_t index = 0; index < joints.size(); ++index) {
    Pose local = before[index];
    local.rotation = slerp(local.rotation, get_joint(pose, joints[index]).rotation, reach.weight);
    set_joint(pose, joints[index], local);
  }
}

}  // namespace helio::detail
