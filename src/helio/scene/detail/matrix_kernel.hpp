// World matrices with AVX2, with the very bits that the scalar code gives.
//
// Poses become local matrices eight at a time: each group of four floats is transposed on the way
// in, to a register for each number with a lane for each node, and back on the way out. The product
// with the parent is then taken node by node, so a parent may be among the eight.
#pragma once

#include <array>

#include <immintrin.h>

#include "helio/core/affine_formulas.hpp"
#include "helio/scene/node.hpp"

namespace helio::detail {

static_assert(sizeof(Transform) == 10 * sizeof(float) && sizeof(Affine) == 12 * sizeof(float));

/// Eight numbers of slots or ranks.
using EightNumbers [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = std::uint32_t;
inline constexpr EightNumbers zero_to_seven = {0, 1, 2, 3, 4, 5, 6, 7};

/// A bit for each lane in which a comparison held.
[[gnu::always_inline]] inline unsigned lanes_where(auto comparison) {
  return _mm256_movemask_ps(reinterpret_cast<__m256>(comparison));
}

/// Whether the indices of eight entities follow one another, as those that were made together do.
[[gnu::always_inline]] inline bool are_consecutive(const Entity* entities) {
  const auto* const words = reinterpret_cast<const float*>(entities);
  const auto indices = reinterpret_cast<EightNumbers>(
      _mm256_shuffle_ps(_mm256_loadu_ps(words), _mm256_loadu_ps(words + 8), 0x88));
  return lanes_where(indices == EightNumbers{0, 1, 4, 5, 2, 3, 6, 7} + entities->index) == 0xff;
}

/// The local matrices of eight nodes.
class EightLocals {
 public:
  static constexpr std::size_t lanes = 8;

  /// `pose_of(lane)` gives a `const Transform*`.
  [[gnu::always_inline]] explicit EightLocals(auto pose_of) {
    // A pose is ten floats, so the last two loads overlap.
    const Quad a = load(pose_of, 0);
    const Quad b = load(pose_of, 4);
    const Quad c = load(pose_of, 6);
    const auto local =
        formulas::compose<Lanes>({a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], c[2], c[3]});
    rows_[0] = transpose({local[0], local[1], local[2], local[3]});
    rows_[1] = transpose({local[4], local[5], local[6], local[7]});
    rows_[2] = transpose({local[8], local[9], local[10], local[11]});
  }

  /// `result = parent * local`: the first two rows in one register, and the third in another.
  [[gnu::always_inline]] void multiply(const Affine& parent, std::size_t lane,
                                       Affine& result) const {
    const Lanes x = row(lane, 0);
    const Lanes y = row(lane, 1);
    const Lanes z = row(lane, 2);
    // Only the last column takes the parent's translation. Adding -0 leaves any float as it is.
    const Lanes nothing = _mm256_set1_ps(-0.0F);
    const auto* const from = reinterpret_cast<const float*>(&parent);
    const Lanes upper = _mm256_loadu_ps(from);
    const Lanes two = _mm256_shuffle_ps(upper, upper, 0x00) * x +
                      _mm256_shuffle_ps(upper, upper, 0x55) * y +
                      _mm256_shuffle_ps(upper, upper, 0xaa) * z +
                      _mm256_blend_ps(nothing, upper, 0x88);
    const __m128 third = spread(from + 8) * low(x) + spread(from + 9) * low(y) + spread(from + 10) * low(z) +
                         _mm_blend_ps(low(nothing), _mm_loadu_ps(from + 8), 0x8);
    _mm256_storeu_ps(reinterpret_cast<float*>(&result), two);
    _mm_storeu_ps(reinterpret_cast<float*>(&result) + 8, third);
  }

 private:
  using Lanes [[gnu::vector_size(32)]] = float;
  using Quad = std::array<Lanes, 4>;

  /// Transposes the low halves of the four registers as a 4×4 matrix, and likewise the high halves.
  [[gnu::always_inline]] static Quad transpose(const Quad& in) {
    const Lanes low01 = _mm256_unpacklo_ps(in[0], in[1]);
    const Lanes low23 = _mm256_unpacklo_ps(in[2], in[3]);
    const Lanes high01 = _mm256_unpackhi_ps(in[0], in[1]);
    const Lanes high23 = _mm256_unpackhi_ps(in[2], in[3]);
    return {_mm256_shuffle_ps(low01, low23, 0x44), _mm256_shuffle_ps(low01, low23, 0xee),
            _mm256_shuffle_ps(high01, high23, 0x44), _mm256_shuffle_ps(high01, high23, 0xee)};
  }

  /// The four floats from `offset` on, of each pose. Neighbours share a register.
  [[gnu::always_inline]] static Quad load(auto pose_of, int offset) {
    const auto pair = [&](std::size_t lane) {
      return _mm256_loadu2_m128(reinterpret_cast<const float*>(pose_of(lane + 1)) + offset,
                                reinterpret_cast<const float*>(pose_of(lane)) + offset);
    };
    return transpose({pair(0), pair(2), pair(4), pair(6)});
  }

  [[gnu::always_inline]] static __m128 spread(const float* one) { return _mm_broadcast_ss(one); }
  [[gnu::always_inline]] static __m128 low(Lanes both) { return _mm256_castps256_ps128(both); }

  /// In both halves of a register.
  [[nodiscard, gnu::always_inline]] Lanes row(std::size_t lane, std::size_t number) const {
    return _mm256_broadcast_ps(reinterpret_cast<const __m128*>(&rows_[number]) + lane);
  }

  std::array<Quad, 3> rows_;  ///< Each is one row of the eight nodes, in their order.
};

}  // namespace helio::detail
