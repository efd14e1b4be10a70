// BC4: two bytes, and three bits for each texel. BC5 is two such blocks.
#include <cstring>

#include "helio/cook/textures/line_fit.hpp"

namespace helio::cooking::blocks {
namespace {

void encode_channel(const PerTexel<Floats>& values, std::byte* out, std::size_t block_size) {
  const Cloud<1> cloud =
      make_cloud<1>(every_texel(), [&](std::size_t i, std::size_t /*c*/) { return values[i]; });
  LineSearch<1, LineFormat<1>{{8}, 7}> search(cloud);
  for (const float low : {1.0F, 0.85F, 1.15F}) {
    for (const float high : {1.0F, 0.85F, 1.15F}) {
      search.try_steps(search.steps_between(low, high));
    }
  }
  search.refine();

  // The greater end must come first, or the block would have six steps, 0 and 255. If the two are
  // equal, every step is 0.
  const Floats from = search.codes().from[0];
  const Floats to = search.codes().to[0];
  const Integers ends = to_integers(greater(from, to) + lesser(from, to) * 256);
  const Ruler<1> ruler = search.ruler();
  std::array<Integers, 2> halves{};
  for (std::size_t i = 0; i < block_texels; ++i) {
    const Integers step = to_integers(ruler.step_of(cloud.offsets[i])) ^ ((from < to) & 7);
    // The two ends are stored as 0 and 1, and the steps between as 2 to 7.
    const Integers index = step == 7 ? step - 6 : (step == 0 ? step : step + 1);
    halves[i / 8] |= index << static_cast<int>(i % 8 * 3);
  }
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const auto wide = [&](Integers part) { return static_cast<std::uint64_t>(part[lane]); };
    const std::uint64_t block = wide(ends) | wide(halves[0]) << 16 | wide(halves[1]) << 40;
    std::memcpy(out + lane * block_size, &block, sizeof(block));
  }
}

}  // namespace

void encode_bc4(const Blocks& blocks, std::byte* out) {
  PerTexel<Floats> reds;
  for (std::size_t i = 0; i < block_texels; ++i) {
    reds[i] = channel_of(blocks[i], 0);
  }
  encode_channel(reds, out, 8);
}

void encode_bc5(const Blocks& blocks, std::byte* out) {
  constexpr float middle = 127.5F;
  std::array<PerTexel<Floats>, 2> planes;
  for (std::size_t i = 0; i < block_texels; ++i) {
    // Z is rebuilt as that of a unit vector, so the direction is kept only if this is one.
    Point<3> normal;
    each<3>([&](std::size_t c) { normal[c] = channel_of(blocks[i], c) - middle; });
    const Floats scale = normal[2] > 0 ? middle / root(dot(normal, normal)) : all(1);
    each<2>([&](std::size_t c) { planes[c][i] = normal[c] * scale + middle; });
  }
  encode_channel(planes[0], out, 16);
  encode_channel(planes[1], out + 8, 16);
}

}  // namespace helio::cooking::blocks
