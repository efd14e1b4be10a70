// The block encoders work on eight blocks at once, one in each lane of a register, so their code
// reads as that for a single block and never shuffles. It uses only operations that IEEE 754 fixes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <immintrin.h>

namespace helio::cooking::blocks {

inline constexpr std::size_t lane_count = 8;
inline constexpr std::size_t block_texels = 16;

using Floats = float __attribute__((vector_size(32)));
/// A comparison gives these, with every bit set where it holds.
using Integers = std::int32_t __attribute__((vector_size(32)));
using Words = std::uint32_t __attribute__((vector_size(32)));

template <class T>
using PerTexel = std::array<T, block_texels>;
template <std::size_t Channels>
using Point = std::array<Floats, Channels>;

/// Calls `body(0)` to `body(Count - 1)`, unrolled so that what it indexes can stay in registers.
template <std::size_t Count, class Body>
[[gnu::always_inline]] inline void each(const Body& body) {
#pragma GCC unroll 16
  for (std::size_t index = 0; index < Count; ++index) {
    body(index);
  }
}

inline Floats all(float value) {
  return _mm256_set1_ps(value);
}
inline Floats multiply_add(Floats left, Floats right, Floats addend) {
  return _mm256_fmadd_ps(left, right, addend);
}
inline Floats lesser(Floats left, Floats right) {
  return _mm256_min_ps(left, right);
}
inline Floats greater(Floats left, Floats right) {
  return _mm256_max_ps(left, right);
}
/// To between 0 and `most`.
inline Floats limited(Floats value, float most) {
  return lesser(greater(value, Floats{}), all(most));
}
inline Floats rounded(Floats value) {
  return _mm256_round_ps(value, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}
inline Floats floored(Floats value) {
  return _mm256_floor_ps(value);
}
inline Floats root(Floats value) {
  return _mm256_sqrt_ps(value);
}
inline Integers to_integers(Floats whole) {
  return __builtin_convertvector(whole, Integers);
}
inline Floats to_floats(Integers value) {
  return __builtin_convertvector(value, Floats);
}
/// A bit for each lane in which `condition` holds.
inline unsigned lanes_where(Integers condition) {
  return _mm256_movemask_ps(reinterpret_cast<Floats>(condition));
}

template <std::size_t Channels>
Floats dot(const Point<Channels>& left, const Point<Channels>& right) {
  Floats sum = left[0] * right[0];
  each<Channels - 1>([&](std::size_t c) { sum = multiply_add(left[c + 1], right[c + 1], sum); });
  return sum;
}

/// Eight blocks of RGBA texels, each in rows from its top left.
using Blocks = PerTexel<Words>;

/// From 0 to 255.
inline Floats channel_of(Words texels, std::size_t channel) {
  return to_floats(
      reinterpret_cast<Integers>(texels >> (8 * static_cast<unsigned>(channel)) & 255));
}

// Each writes eight blocks, one after another.
void encode_bc1(const Blocks& blocks, std::byte* out);
void encode_bc4(const Blocks& blocks, std::byte* out);
void encode_bc5(const Blocks& blocks, std::byte* out);
void encode_bc7(const Blocks& blocks, std::byte* out);

}  // namespace helio::cooking::blocks
