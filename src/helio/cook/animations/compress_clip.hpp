// From a model's curves to the straight pieces and 16-bit keys of a cooked clip.
#pragma once

#include "helio/cook/models/source_model.hpp"

namespace helio::cooking {

// How far the cooked clip may stray from the curves, at any time.
inline constexpr float clip_rotation_error = 1e-3F;  ///< In radians.
/// As a share of the greatest length of a position or a scale; or of a weight, or 1 if that is
/// more.
inline constexpr float clip_relative_error = 2e-4F;

/// Among the joints of one group.
inline constexpr std::size_t max_key_times = 100'000;

Result<Bytes> compress_clip(const SourceClip& clip, const Skeleton& skeleton);

}  // namespace helio::cooking
