// Band-limited resampling: each frame is the source under a windowed sinc that is centred on the
// frame's place in it. The sinc is tabulated for a number of places between two samples, and the
// results of the two nearest are blended.
#pragma once

#include <span>
#include <vector>

#include "helio/audio/block.hpp"

namespace helio::mixing {

/// Places and steps in a sound are in frames, with 32 bits of fraction.
inline constexpr std::int64_t one_frame = std::int64_t{1} << 32;

struct SincKernel {
  static constexpr int most_taps = 256;

  int taps = 0;
  int phase_bits = 0;
  /// `2^phase_bits + 1` rows of `taps`. In row 0 the peak is on tap `taps / 2 - 1`, and in the last
  /// on the next.
  std::vector<Floats> rows;
};

class Resampler {
 public:
  /// The tables never change, so all mixers share them. The first call makes them.
  static const Resampler& shared();

  /// A step of over a frame needs a lower cut-off, and so a longer kernel. Above 8, it aliases.
  [[nodiscard]] const SincKernel& kernel_for(std::int64_t step) const;

 private:
  Resampler();

  std::vector<SincKernel> kernels_;
};

/// How many frames of the source one block reads.
inline int frames_under(const SincKernel& kernel, std::uint32_t fraction, std::int64_t step) {
  return static_cast<int>((fraction + step * (block_frames - 1)) >> 32) + kernel.taps;
}

/// The block's first frame is at `fraction` past `source[kernel.taps / 2 - 1]`.
void resample(const SincKernel& kernel, const float* source, std::uint32_t fraction,
              std::int64_t step, Block& out);

}  // namespace helio::mixing
