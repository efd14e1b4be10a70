// Voices mixed as it is plainly written: a frame at a time, and a tap at a time.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace helio::bench {

struct ScalarVoice {
  /// Mono, and unrolled with silence before it, so that it needs no test for a seam.
  std::span<const float> samples;
  std::int64_t place = 0;  ///< Of the first tap, with 32 bits of fraction, as the next.
  std::int64_t step = 0;
  int taps = 0;
  int phase_bits = 0;
  std::span<const float> rows;  ///< The filter, for each phase and one more.
  std::array<float, 2> gain{};
};

/// Adds to interleaved stereo samples, while the voice's gain goes evenly to `gain`.
void mix_scalar(ScalarVoice& voice, std::array<float, 2> gain, std::span<float> out);

}  // namespace helio::bench
