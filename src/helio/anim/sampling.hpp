// A clip's pose at any time. Sampling keeps no cursor, so it costs the same in any order.
#pragma once

#include "helio/anim/clip_data.hpp"

namespace helio {

/// A clip, fitted to a skeleton by the names of the joints. Both must outlive it.
class FittedClip {
 public:
  FittedClip(const ClipData& clip, const Skeleton& skeleton);

  [[nodiscard]] const ClipData& data() const { return *clip_; }
  /// Whether it drives joints, and the skeleton has none of them.
  [[nodiscard]] bool is_misfit() const { return copies_.empty() && !clip_->targets.empty(); }

  /// Laid out as a pose: 1 for each number that the clip does not drive, and 0 for the rest.
  [[nodiscard]] ConstPoseSpan undriven() const { return undriven_; }

  /// What the clip does not drive is at rest. Past either end it holds that end's pose.
  /// O(groups · log keys).
  void sample(float time, PoseSpan pose) const;
  /// The same for one joint.
  [[nodiscard]] Pose sample_joint(float time, std::uint32_t joint) const;

 private:
  /// One number, from a group of the clip to a pose of another skeleton.
  struct Copy {
    std::uint32_t key_group = 0;
    std::uint32_t from = 0;
    std::size_t to = 0;
  };

  void add_copies(const ClipTarget& driven, std::size_t joint);
  /// Fills `pose`, which starts at this group of a whole one.
  void sample_from(std::size_t first_group, float time, PoseSpan pose) const;

  const ClipData* clip_;
  const Skeleton* skeleton_;
  bool own_;                  ///< The skeleton is the clip's, so nothing needs copying.
  std::vector<Copy> copies_;  ///< In order of group.
  std::vector<PoseGroup> undriven_;
};

}  // namespace helio
