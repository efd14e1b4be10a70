// Poses, eight joints at a time. Each function is a plain loop over spans that the caller owns, in
// AVX2 with only operations that IEEE 754 fixes, so every machine gets the same bits.
//
//   sample(walk, time, pose);              // sampling.hpp
//   sample(run, time, other);
//   blend(skeleton, pose, other, 0.3F);
//   to_matrices(skeleton, pose, matrices);
#pragma once

#include <optional>
#include <vector>

#include "helio/scene/skeleton_data.hpp"

namespace helio {

inline constexpr std::size_t pose_lanes = 8;
/// Position, rotation and scale, in the order of `Pose`.
inline constexpr std::size_t pose_channels = 10;
inline constexpr std::size_t rotation_channel = 3;
inline constexpr std::size_t scale_channel = 7;
inline constexpr std::size_t numbers_in_group = pose_lanes * pose_channels;

/// Eight joints, a channel at a time; or 80 morph weights.
struct alignas(32) PoseGroup {
  std::array<float, numbers_in_group> numbers{};
};

/// The groups of a skeleton's joints, and then those of its weights.
using PoseSpan = std::span<PoseGroup>;
using ConstPoseSpan = std::span<const PoseGroup>;

/// A cooked skeleton, whose bytes must outlive it, and where each of its numbers is in a pose.
class Skeleton {
 public:
  explicit Skeleton(const SkeletonData& data = {});

  [[nodiscard]] const SkeletonData& data() const { return data_; }
  [[nodiscard]] std::size_t joint_groups() const {
    return (data_.nodes.size() + pose_lanes - 1) / pose_lanes;
  }
  [[nodiscard]] ConstPoseSpan rest() const { return rest_; }
  /// Skeletons for which it is the same take the same poses.
  [[nodiscard]] std::uint64_t layout() const { return layout_; }
  [[nodiscard]] std::string_view name_of(std::size_t joint) const {
    return data_.nodes[joint].uid.of(data_.names);
  }
  /// O(joints). The error suggests a spelling.
  [[nodiscard]] Result<std::uint32_t> find(std::string_view joint) const;

  // Counted through all the groups of a pose.
  [[nodiscard]] static std::size_t place_of(std::size_t joint, std::size_t channel) {
    return joint / pose_lanes * numbers_in_group + channel * pose_lanes + joint % pose_lanes;
  }
  [[nodiscard]] std::size_t place_of_weight(std::size_t weight) const {
    return joint_groups() * numbers_in_group + weight;
  }

 private:
  SkeletonData data_;
  std::vector<PoseGroup> rest_;
  std::uint64_t layout_ = 0;
};

template <class Group>
auto& number_at(std::span<Group> pose, std::size_t place) {
  return pose[place / numbers_in_group].numbers[place % numbers_in_group];
}

Pose get_joint(ConstPoseSpan pose, std::size_t joint);
void set_joint(PoseSpan pose, std::size_t joint, const Pose& value);

/// Moves `pose` this share of the way to `other`, with rotations on the shorter arc. A `mask` is
/// laid out as a pose, and multiplies the share of each number.
void blend(const Skeleton& skeleton, PoseSpan pose, ConstPoseSpan other, float share,
           ConstPoseSpan mask = {});
/// Makes `other` into `pose` with what turns `reference` into `other` added to it.
void add_difference(const Skeleton& skeleton, ConstPoseSpan pose, ConstPoseSpan reference,
                    PoseSpan other);

/// Each joint in the model's space. `matrices` has room for whole groups.
void to_matrices(const Skeleton& skeleton, ConstPoseSpan pose, std::span<Affine> matrices);
/// The same for one joint; the identity for `no_index`. O(depth).
Affine matrix_of(const Skeleton& skeleton, ConstPoseSpan pose, std::uint32_t joint);

}  // namespace helio
