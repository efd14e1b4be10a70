#include "helio/cook/textures/bc7_block.hpp"

#include <cstring>

namespace helio::cooking::blocks {
namespace {

/// The texel of the second subset whose index is stored without its top bit, as texel 0's is.
constexpr std::array<std::uint8_t, 64> bc7_anchors = {
    15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
    8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
    2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15};

class Bc7Packer {
 public:
  Bc7Packer(const Bc7Blocks& blocks, std::size_t lane)
      : blocks_(blocks), mode_(blocks.mode), lane_(lane) {
    if (mode_.subsets == 2) {
      second_subset_ = bc7_partitions[blocks.partition[lane]];
      anchors_[1] = bc7_anchors[blocks.partition[lane]];
    }
  }

  void pack(std::byte* out) {
    put(1U << mode_.number, mode_.number + 1);
    put(blocks_.partition[lane_], mode_.subsets == 2 ? 6 : 0);
    put(blocks_.rotation[lane_], mode_.alpha_index_bits != 0 ? 2 : 0);
    const bool alpha_first = mode_.number == 4 && mode_.alpha_index_bits == 2;
    put(alpha_first ? 1 : 0, mode_.number == 4 ? 1 : 0);
    put_ends();
    put_indices(alpha_first);
    if (mode_.alpha_index_bits != 0) {
      put_indices(!alpha_first);
    }
    std::memcpy(out, &bits_, sizeof(bits_));
  }

 private:
  __extension__ using Bits = unsigned __int128;

  void put(unsigned value, int count) {
    bits_ |= Bits{value} << used_;
    used_ += count;
  }

  [[nodiscard]] int index_bits(bool alpha) const {
    return alpha ? mode_.alpha_index_bits : mode_.index_bits;
  }
  [[nodiscard]] unsigned step(std::size_t texel, bool alpha) const {
    return static_cast<unsigned>((alpha ? blocks_.alpha_steps : blocks_.steps)[texel][lane_]);
  }
  /// A line is stored backwards if its anchor is in its upper half.
  [[nodiscard]] bool reversed(int subset, bool alpha) const {
    return step(anchors_[subset], alpha) >> (index_bits(alpha) - 1) != 0;
  }

  /// Ends 0 and 1 are those of the first subset.
  [[nodiscard]] unsigned code(int end, std::size_t channel) const {
    const Line<4>& line = blocks_.codes[end / 2];
    const bool backwards = reversed(end / 2, channel == 3 && mode_.alpha_index_bits != 0);
    return static_cast<unsigned>(
        ((end % 2 == 1) == backwards ? line.from : line.to)[channel][lane_]);
  }

  void put_ends() {
    const int shared = mode_.low_bit == LowBit::PerChannel ? 0 : 1;
    const int ends = 2 * mode_.subsets;
    for (std::size_t channel = 0; channel < (mode_.alpha_bits == 0 ? 3U : 4U); ++channel) {
      const int bits = channel == 3 ? mode_.alpha_bits : mode_.color_bits;
      for (int end = 0; end < ends; ++end) {
        put(code(end, channel) >> shared, bits - shared);
      }
    }
    for (int end = 0; shared != 0 && end < ends; end += mode_.low_bit == LowBit::PerLine ? 2 : 1) {
      put(code(end, 0) & 1, 1);
    }
  }

  void put_indices(bool alpha) {
    const int bits = index_bits(alpha);
    const unsigned last = (1U << bits) - 1;
    const std::array flips = {reversed(0, alpha) ? last : 0, reversed(1, alpha) ? last : 0};
    for (std::size_t texel = 0; texel < block_texels; ++texel) {
      const int subset = second_subset_ >> texel & 1;
      put(step(texel, alpha) ^ flips[subset], texel == anchors_[subset] ? bits - 1 : bits);
    }
  }

  const Bc7Blocks& blocks_;
  Bc7Mode mode_;
  std::size_t lane_;
  std::int32_t second_subset_ = 0;
  std::array<std::size_t, 2> anchors_{};
  Bits bits_ = 0;
  int used_ = 0;
};

}  // namespace

void pack_bc7(const Bc7Blocks& blocks, std::size_t lane, std::byte* out) {
  Bc7Packer(blocks, lane).pack(out);
}

}  // namespace helio::cooking::blocks
