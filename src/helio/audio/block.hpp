// Sound is mixed in blocks of one length, whatever a device asks for, so the samples do not depend
// on the size of its buffer. A block is worked on eight frames at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <immintrin.h>

namespace helio {

inline constexpr int mix_rate = 48'000;
inline constexpr int tick_frames = 800;
inline constexpr int block_frames = tick_frames / 5;

namespace mixing {

inline constexpr int lanes = 8;
using Floats = float __attribute__((vector_size(32)));

inline Floats load(const float* from) {
  return _mm256_loadu_ps(from);
}
inline void store(float* to, Floats value) {
  _mm256_storeu_ps(to, value);
}
inline Floats multiply_add(Floats left, Floats right, Floats addend) {
  return _mm256_fmadd_ps(left, right, addend);
}

struct alignas(Floats) Block : std::array<float, block_frames> {};
/// Left and right.
using StereoBlock = std::array<Block, 2>;

/// A number that goes to each new value in a straight line, since a jump would click.
class Ramp {
 public:
  Ramp() = default;
  explicit Ramp(float value) : target_(value) {}

  /// From where it is now. It arrives with the last of `frames`.
  void aim(float target, int frames) {
    if (target != target_) {
      step_ = (target - at(-1)) / static_cast<float>(frames);
      target_ = target;
      left_ = frames;
    }
  }
  void pass_block() { left_ = std::max(left_ - block_frames, 0); }

  /// In this frame of the next block.
  [[nodiscard]] float at(int frame) const {
    return target_ - step_ * static_cast<float>(std::max(left_ - 1 - frame, 0));
  }
  /// In eight frames from this one.
  [[nodiscard]] Floats from(int frame) const {
    const Floats to_go = static_cast<float>(left_ - 1 - frame) - Floats{0, 1, 2, 3, 4, 5, 6, 7};
    return target_ - step_ * _mm256_max_ps(to_go, Floats{});
  }
  [[nodiscard]] bool rests_at_zero() const { return left_ == 0 && target_ == 0; }

 private:
  float target_ = 0;
  float step_ = 0;
  int left_ = 0;
};

/// `sum += block * gain`.
inline void add_scaled(const Block& block, const Ramp& gain, Block& sum) {
  for (int at = 0; at < block_frames; at += lanes) {
    store(&sum[at], multiply_add(load(&block[at]), gain.from(at), load(&sum[at])));
  }
}

inline void scale(Block& block, const Ramp& gain) {
  for (int at = 0; at < block_frames; at += lanes) {
    store(&block[at], load(&block[at]) * gain.from(at));
  }
}

}  // namespace mixing
}  // namespace helio
