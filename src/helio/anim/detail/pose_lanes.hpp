// One number of each of eight joints, in a register.
#pragma once

#include <immintrin.h>

#include "helio/anim/pose.hpp"

namespace helio::detail {

using Lanes = float __attribute__((vector_size(32)));
using QuatLanes = std::array<Lanes, 4>;

inline Lanes load(const PoseGroup& group, std::size_t channel) {
  return _mm256_load_ps(&group.numbers[channel * pose_lanes]);
}

inline void store(PoseGroup& group, std::size_t channel, Lanes lanes) {
  _mm256_store_ps(&group.numbers[channel * pose_lanes], lanes);
}

inline QuatLanes load_rotation(const PoseGroup& group) {
  return {load(group, rotation_channel), load(group, rotation_channel + 1),
          load(group, rotation_channel + 2), load(group, rotation_channel + 3)};
}

inline constexpr auto multiply_add = [](Lanes one, Lanes other, Lanes addend) -> Lanes {
  return _mm256_fmadd_ps(one, other, addend);
};

inline Lanes mix(Lanes from, Lanes to, Lanes share) {
  return multiply_add(to - from, share, from);
}

inline Lanes dot(const QuatLanes& one, const QuatLanes& other) {
  return multiply_add(one[0], other[0], one[1] * other[1]) +
         multiply_add(one[2], other[2], one[3] * other[3]);
}

/// At length 1.
inline void store_rotation(PoseGroup& group, const QuatLanes& rotation) {
  const Lanes factor = 1.0F / _mm256_sqrt_ps(dot(rotation, rotation) + 1e-30F);
#pragma GCC unroll 4
  for (std::size_t part = 0; part < rotation.size(); ++part) {
    store(group, rotation_channel + part, rotation[part] * factor);
  }
}

}  // namespace helio::detail
