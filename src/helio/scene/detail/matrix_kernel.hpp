// World matrices with AVX2, with the very bits that the scalar code gives.
//
// Poses become local matrices eight at a time: each group of four floats is transposed on the way
// in, to a register for each number with a lane for each node, and back on the way out. The product
// with the parent is then taken node by node, so a parent may be among the eight. Taking that eight
// at a time too needs the nodes sorted by depth, which costs as much as it saves.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <immintrin.h>

#include "helio/core/affine_formulas.hpp"
#include "helio/scene/node.hpp"

namespace helio::detail {

static_assert(sizeof(Transform) == 10 * sizeof(float) && sizeof(Affine) == 12 * sizeof(float));

/// Eight slots, or entities' indices.
using EightNumbers [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = std::uint32_t;
inline constexpr EightNumbers zero_to_seven = {0, 1, 2, 3, 4, 5, 6, 7};

/// A bit for each lane in which a comparison held.
[[gnu::always_inline]] inline unsigned lanes_where(auto comparison) {
  return _mm256_movemask_ps(reinterpret_cast<__m256>(comparison));
}

[[gnu::always_inline]] inline EightNumbers indices_of(const Entity* eight) {
  const auto* const words = reinterpret_cast<const float*>(eight);
  const __m256 mixed = _mm256_shuffle_ps(_mm256_loadu_ps(words), _mm256_loadu_ps(words + 8), 0x88);
  return reinterpret_cast<EightNumbers>(_mm256_permute4x64_pd(_mm256_castps_pd(mixed), 0xd8));
}

/// Asks for the eight that start this far after these. They need not exist.
template <class T>
[[gnu::always_inline]] inline void fetch_ahead(const T* eight, std::size_t distance) {
  const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(eight) + distance * sizeof(T);
#pragma GCC unroll 6
  for (std::size_t offset = 0; offset < 8 * sizeof(T); offset += 64) {
    __builtin_prefetch(std::bit_cast<const void*>(ahead + offset));
  }
}

using Lanes [[gnu::vector_size(32)]] = float;
using Half [[gnu::vector_size(16)]] = float;

/// A parent's matrix, ready to multiply by: each of the first three numbers of a row in all four
/// columns, and then the translation in the last column alone.
struct SpreadParent {
  std::array<Lanes, 4> first_two_rows;
  std::array<Half, 4> third_row;
};

[[gnu::always_inline]] inline SpreadParent spread(const Affine& parent) {
  const Lanes upper = _mm256_loadu_ps(reinterpret_cast<const float*>(&parent));
  const Half lower = _mm_loadu_ps(reinterpret_cast<const float*>(&parent) + 8);
  return {{_mm256_permute_ps(upper, 0x00), _mm256_permute_ps(upper, 0x55),
           _mm256_permute_ps(upper, 0xaa), _mm256_blend_ps(_mm256_setzero_ps(), upper, 0x88)},
          {_mm_permute_ps(lower, 0x00), _mm_permute_ps(lower, 0x55), _mm_permute_ps(lower, 0xaa),
           _mm_blend_ps(_mm_setzero_ps(), lower, 0x8)}};
}

/// The local matrices of eight nodes.
class EightLocals {
 public:
  static constexpr std::size_t lanes = 8;

  /// `pose_of(lane)` gives a `const Transform*`.
  [[gnu::always_inline]] explicit EightLocals(auto pose_of) {
    // A pose is ten floats, so the loads overlap.
    const Quad rotation = load(pose_of, 3);
    const Quad scale = load(pose_of, 6);
    const Quad position = load(pose_of, 0);
    const auto local =
        formulas::compose<Lanes>({position[0], position[1], position[2], rotation[0], rotation[1],
                                  rotation[2], rotation[3], scale[1], scale[2], scale[3]},
                                 Fma());
    rows_[0] = transpose({local[0], local[1], local[2], local[3]});
    rows_[1] = transpose({local[4], local[5], local[6], local[7]});
    rows_[2] = transpose({local[8], local[9], local[10], local[11]});
  }

  /// `result = parent * local`.
  [[gnu::always_inline]] void multiply(const SpreadParent& parent, std::size_t lane,
                                       Affine& result) const {
    const Lanes x = row(lane, 0);
    const Lanes y = row(lane, 1);
    const Lanes z = row(lane, 2);
    const auto& [two, third] = parent;
    auto* const to = reinterpret_cast<float*>(&result);
    _mm256_storeu_ps(to,
                     formulas::multiply<Lanes>(two[0], two[1], two[2], {x, y, z}, two[3], Fma()));
    _mm_storeu_ps(to + 8, formulas::multiply<Half>(third[0], third[1], third[2],
                                                   {low(x), low(y), low(z)}, third[3], Fma()));
  }

 private:
  using Quad = std::array<Lanes, 4>;

  struct Fma {
    Lanes operator()(Lanes a, Lanes b, Lanes c) const { return _mm256_fmadd_ps(a, b, c); }
    Half operator()(Half a, Half b, Half c) const { return _mm_fmadd_ps(a, b, c); }
  };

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

  [[gnu::always_inline]] static __m128 low(Lanes both) { return _mm256_castps256_ps128(both); }

  /// In both halves of a register.
  [[nodiscard, gnu::always_inline]] Lanes row(std::size_t lane, std::size_t number) const {
    return _mm256_broadcast_ps(reinterpret_cast<const __m128*>(&rows_[number]) + lane);
  }

  std::array<Quad, 3> rows_;  ///< Each is one row of the eight nodes, in their order.
};

}  // namespace helio::detail
