// How a BC7 block is laid out, in the modes that have one or two subsets of texels.
#pragma once

#include "helio/cook/textures/line_fit.hpp"

namespace helio::cooking::blocks {

struct Bc7Mode {
  int number;
  int subsets;
  int color_bits;  ///< Of an end, with the lowest.
  int alpha_bits;  ///< 0 if it is opaque.
  LowBit low_bit;
  int index_bits;
  int alpha_index_bits = 0;  ///< 0 unless alpha has a line of its own.
};

inline constexpr Bc7Mode bc7_mode_1{1, 2, 7, 0, LowBit::PerLine, 3};
inline constexpr Bc7Mode bc7_mode_3{3, 2, 8, 0, LowBit::PerEnd, 2};
inline constexpr Bc7Mode bc7_mode_4{4, 1, 5, 6, LowBit::PerChannel, 2, 3};
inline constexpr Bc7Mode bc7_mode_4_fine_color{4, 1, 5, 6, LowBit::PerChannel, 3, 2};
inline constexpr Bc7Mode bc7_mode_5{5, 1, 7, 8, LowBit::PerChannel, 2, 2};
inline constexpr Bc7Mode bc7_mode_6{6, 1, 8, 8, LowBit::PerEnd, 4};
inline constexpr Bc7Mode bc7_mode_7{7, 2, 6, 6, LowBit::PerEnd, 2};

/// A bit for each texel of the second subset.
inline constexpr std::array<std::int32_t, 64> bc7_partitions = {
    0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80,
    0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000, 0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310,
    0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c, 0xaaaa,
    0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc,
    0x6996, 0xc33c, 0x9966, 0x0660, 0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6,
    0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22};

/// Eight blocks of one mode, before they are packed.
struct Bc7Blocks {
  Bc7Mode mode;
  Integers partition{};
  /// 1, 2 or 3 if red, green or blue has changed places with alpha.
  Integers rotation{};
  std::array<Line<4>, 2> codes{};  ///< By subset.
  PerTexel<Floats> steps{};
  PerTexel<Floats> alpha_steps{};
};

/// Writes the 16 bytes of one of them.
void pack_bc7(const Bc7Blocks& blocks, std::size_t lane, std::byte* out);

}  // namespace helio::cooking::blocks
