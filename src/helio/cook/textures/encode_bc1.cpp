// BC1: two 5:6:5 colours, and two bits for each texel.
#include <cstring>

#include "helio/cook/textures/line_fit.hpp"

namespace helio::cooking::blocks {
namespace {

Integers to_565(const Point<3>& codes) {
  return to_integers(codes[0] * 2048 + codes[1] * 32 + codes[2]);
}

}  // namespace

[[gnu::flatten]] void encode_bc1(const Blocks& blocks, std::byte* out) {
  const Cloud<3> cloud = make_cloud<3>(
      every_texel(), [&](std::size_t i, std::size_t c) { return channel_of(blocks[i], c); });
  LineSearch<3, LineFormat<3>{{5, 6, 5}, 3}> search(cloud);
  search.try_steps(search.flat_steps());
  search.try_steps(search.improved(search.steps_between(1, 1)));
  search.refine();

  // The greater colour must come first, or the block would have three steps and black. If the two
  // are equal, every step is 0.
  const Integers from = to_565(search.codes().from);
  const Integers to = to_565(search.codes().to);
  const Integers swapped = from < to;
  const auto colors = reinterpret_cast<Words>(swapped ? to : from) |
                      reinterpret_cast<Words>(swapped ? from : to) << 16;
  const Ruler<3> ruler = search.ruler();
  Words steps{};
  for (std::size_t i = block_texels; i-- > 0;) {
    steps = steps << 2 | reinterpret_cast<Words>(to_integers(ruler.step_of(cloud.offsets[i])));
  }
  steps ^= reinterpret_cast<Words>(swapped);
  // The steps 0, 1, 2 and 3 are stored as 0, 2, 3 and 1.
  const Words high = steps >> 1 & 0x55555555;
  const Words indices = ((steps & 0x55555555) ^ high) << 1 | high;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const std::array<std::uint32_t, 2> block = {colors[lane], indices[lane]};
    std::memcpy(out + lane * sizeof(block), block.data(), sizeof(block));
  }
}

}  // namespace helio::cooking::blocks
