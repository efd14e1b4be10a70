#include "helio/anim/sampling.hpp"

#include <algorithm>
#include <map>

#include "helio/anim/detail/pose_lanes.hpp"

namespace helio {
namespace {

using detail::Lanes;

/// The last key that is not after `time`, or else the first. It takes no branch on the data.
std::size_t find_key(std::span<const float> times, float time) {
  std::size_t key = 0;
  for (std::size_t left = times.size(); left > 1; left -= left / 2) {
    key += times[key + left / 2] <= time ? left / 2 : 0;
  }
  return key;
}

Lanes widen(const std::uint16_t* keys) {
  return _mm256_cvtepi32_ps(
      _mm256_cvtepu16_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(keys))));
}

void sample_group(const ClipData& clip, const KeyGroup& group, float time, PoseGroup& pose) {
  const std::span<const float> times = group.times.of(clip.times);
  const std::size_t key = find_key(times, time);
  const bool between = key + 1 < times.size() && time > times[key];
  const Lanes share =
      _mm256_set1_ps(between ? (time - times[key]) / (times[key + 1] - times[key]) : 0);
  const std::size_t stride = group.numbers.count - numbers_in_group;
  const std::uint16_t* before = clip.keys.data() + group.keys.first + key * stride;
  const std::size_t to_next = between ? stride : 0;
  const float* const bases = &clip.numbers[group.numbers.first];
  const float* steps = bases + numbers_in_group;
#pragma GCC unroll 10
  for (std::size_t channel = 0; channel < pose_channels; ++channel) {
    Lanes lanes = _mm256_loadu_ps(bases + channel * pose_lanes);
    if ((group.moving >> channel & 1) != 0) {
      const Lanes count = detail::mix(widen(before), widen(before + to_next), share);
      lanes = detail::multiply_add(count, _mm256_loadu_ps(steps), lanes);
      before += pose_lanes;
      steps += pose_lanes;
    }
    detail::store(pose, channel, lanes);
  }
  if (group.group < clip.joint_groups) {
    detail::store_rotation(pose, detail::load_rotation(pose));
  }
}

}  // namespace

FittedClip::FittedClip(const ClipData& clip, const Skeleton& skeleton)
    : clip_(&clip),
      skeleton_(&skeleton),
      own_(clip.layout == skeleton.layout()),
      undriven_(skeleton.rest().size()) {
  for (PoseGroup& group : undriven_) {
    group.numbers.fill(1);
  }
  std::map<std::uint64_t, std::size_t> joints;
  for (std::size_t joint = 0; joint < skeleton.data().nodes.size(); ++joint) {
    joints.emplace(hash_name(skeleton.name_of(joint)), joint);
  }
  for (const ClipTarget& driven : clip.targets) {
    if (const auto joint = joints.find(driven.joint); joint != joints.end()) {
      add_copies(driven, joint->second);
    }
  }
}

void FittedClip::add_copies(const ClipTarget& driven, std::size_t joint) {
  const auto group = std::ranges::lower_bound(clip_->groups, driven.place / numbers_in_group, {},
                                              &KeyGroup::group);
  if (group == clip_->groups.end()) {
    return;
  }
  const auto add = [&](std::size_t from, std::size_t to) {
    copies_.emplace_back(group - clip_->groups.begin(), from % numbers_in_group, to);
    number_at(PoseSpan(undriven_), to) = 0;
  };
  if (driven.target == TrackTarget::Weights) {
    if (const Slice weights = skeleton_->data().nodes[joint].weights;
        driven.weight < weights.count) {
      add(driven.place, skeleton_->place_of_weight(weights.first + driven.weight));
    }
    return;
  }
  constexpr std::array starts = {0UZ, rotation_channel, scale_channel, pose_channels};
  const std::size_t first = starts[std::to_underlying(driven.target)];
  for (std::size_t channel = first; channel < starts[std::to_underlying(driven.target) + 1];
       ++channel) {
    add(driven.place + (channel - first) * pose_lanes, Skeleton::place_of(joint, channel));
  }
}

void FittedClip::sample_from(std::size_t first_group, float time, PoseSpan pose) const {
  const ConstPoseSpan rest = skeleton_->rest().subspan(first_group, pose.size());
  if (own_) {
    auto keyed = std::ranges::lower_bound(clip_->groups, first_group, {}, &KeyGroup::group);
    for (std::size_t group = 0; group < pose.size(); ++group) {
      if (keyed != clip_->groups.end() && keyed->group == first_group + group) {
        sample_group(*clip_, *keyed++, time, pose[group]);
      } else {
        pose[group] = rest[group];
      }
    }
    return;
  }
  std::ranges::copy(rest, pose.begin());
  PoseGroup sampled;
  std::uint32_t last = no_index;
  for (const auto& [key_group, from, to] : copies_) {
    // One that is before the first group wraps round, to be past the last.
    if (const std::size_t place = to - first_group * numbers_in_group;
        place < pose.size() * numbers_in_group) {
      if (std::exchange(last, key_group) != key_group) {
        sample_group(*clip_, clip_->groups[key_group], time, sampled);
      }
      number_at(pose, place) = sampled.numbers[from];
    }
  }
}

void FittedClip::sample(float time, PoseSpan pose) const {
  sample_from(0, time, pose);
}

Pose FittedClip::sample_joint(float time, std::uint32_t joint) const {
  std::array<PoseGroup, 1> group;
  sample_from(joint / pose_lanes, time, group);
  return get_joint(group, joint % pose_lanes);
}

}  // namespace helio
