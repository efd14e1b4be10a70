// BC7: each block takes the mode that decodes nearest to it. One line through all four channels
// suits smooth areas; a line for each of two subsets, edges; and a line for one channel apart from
// the rest, alpha and packed data. The two modes with three subsets are not used.
#include <algorithm>
#include <bit>

#include "helio/cook/textures/bc7_guess.hpp"

namespace helio::cooking::blocks {
namespace {

Integers second_subset(const Bc7Blocks& blocks) {
  Integers members{};
  for (std::size_t lane = 0; lane < lane_count && blocks.mode.subsets == 2; ++lane) {
    members[lane] = bc7_partitions[blocks.partition[lane]];
  }
  return members;
}

/// Texels as a mode stores them, and what an error in each channel of each counts for.
struct Bc7Target {
  Texels texels;
  Texels weights;
};

Bc7Target target_of(const Blocks& blocks) {
  Words any{};
  Words every = ~Words{};
  for (const Words texels : blocks) {
    any |= texels;
    every &= texels;
  }
  // An opaque or a clear block must stay so, and such a texel nearly.
  const Integers uniform = (channel_of(every, 3) == 255) | (channel_of(any, 3) == 0);
  Bc7Target target;
  for (std::size_t i = 0; i < block_texels; ++i) {
    each<4>([&](std::size_t c) { target.texels[i][c] = channel_of(blocks[i], c); });
    const Integers extreme = (target.texels[i][3] == 0) | (target.texels[i][3] == 255);
    target.weights[i] = {all(1), all(1), all(1), uniform ? all(1e7F) : (extreme ? all(8) : all(1))};
  }
  return target;
}

Texels rotated(Texels texels, Integers rotation) {
  for (Point<4>& texel : texels) {
    const Floats alpha = texel[3];
    each<3>([&](std::size_t c) {
      const Integers swapped = rotation == static_cast<int>(c) + 1;
      texel[3] = swapped ? texel[c] : texel[3];
      texel[c] = swapped ? alpha : texel[c];
    });
  }
  return texels;
}

/// Of the channels from `first` on.
template <std::size_t Channels>
[[gnu::noinline]] Cloud<Channels> cloud_of(const Texels& texels, Integers members,
                                           std::size_t first = 0) {
  return make_cloud<Channels>(members,
                              [&](std::size_t i, std::size_t c) { return texels[i][first + c]; });
}

/// Fits a line to `cloud`, which is a subset's texels or their alpha alone, and puts it in
/// `blocks`.
template <Bc7Mode Mode, std::size_t Channels>
void fit_line(const Cloud<Channels>& cloud, std::size_t subset, Bc7Blocks& blocks) {
  constexpr bool alpha = Channels == 1;
  constexpr LineFormat<Channels> format = [] {
    LineFormat<Channels> line{
        {}, (1 << (alpha ? Mode.alpha_index_bits : Mode.index_bits)) - 1, Mode.low_bit};
    line.bits.fill(alpha ? Mode.alpha_bits : Mode.color_bits);
    return line;
  }();
  LineSearch<Channels, format> search(cloud);
  if constexpr (Mode.number == 5) {  // It can give any flat colour exactly.
    search.try_steps(search.flat_steps());
  }
  search.try_steps(search.steps_between(1, 1));
  search.refine();
  const Ruler<Channels> ruler = search.ruler();
  PerTexel<Floats>& steps = alpha ? blocks.alpha_steps : blocks.steps;
  for (std::size_t i = 0; i < block_texels; ++i) {
    steps[i] = cloud.members[i] != 0 ? ruler.step_of(cloud.offsets[i]) : steps[i];
  }
  std::ranges::copy(search.codes().from, &blocks.codes[subset].from[alpha ? 3 : 0]);
  std::ranges::copy(search.codes().to, &blocks.codes[subset].to[alpha ? 3 : 0]);
}

/// The weighted squared error of one channel, decoded exactly as a GPU does.
Floats channel_error(const Bc7Blocks& blocks, const Bc7Target& target, std::size_t c) {
  const Bc7Mode& mode = blocks.mode;
  const int bits = c == 3 ? mode.alpha_bits : mode.color_bits;
  const auto value = [&](const Point<4>& end) {
    return bits == 0 ? all(255) : expanded(end[c], bits);
  };
  const std::array from = {value(blocks.codes[0].from), value(blocks.codes[1].from)};
  const std::array span = {(value(blocks.codes[0].to) - from[0]) * (1.0F / 64),
                           (value(blocks.codes[1].to) - from[1]) * (1.0F / 64)};
  const bool apart = c == 3 && mode.alpha_index_bits != 0;
  const PerTexel<Floats>& steps = apart ? blocks.alpha_steps : blocks.steps;
  const float per_step =
      64 / static_cast<float>((1 << (apart ? mode.alpha_index_bits : mode.index_bits)) - 1);
  Integers second = second_subset(blocks);
  Floats error{};
  for (std::size_t i = 0; i < block_texels; ++i, second >>= 1) {
    const Integers in_second = (second & 1) != 0;
    const Floats decoded = multiply_add(rounded(steps[i] * per_step), in_second ? span[1] : span[0],
                                        in_second ? from[1] : from[0]);
    const Floats miss = floored(decoded + 0.5F) - target.texels[i][c];
    error = multiply_add(miss, miss * target.weights[i][c], error);
  }
  return error;
}

class Bc7Search {
 public:
  explicit Bc7Search(const Blocks& blocks) : target_(target_of(blocks)) {
    try_subsets<4, bc7_mode_6>(Integers{});
    try_rotated<bc7_mode_5, bc7_mode_4, bc7_mode_4_fine_color>();
    Integers opaque = ~Integers{};
    for (const Point<4>& texel : target_.texels) {
      opaque &= texel[3] == 255;
    }
    if (lanes_where(opaque & (least_error_ > 0)) != 0) {
      for (const Integers partition : promising_partitions(target_.texels, false)) {
        try_subsets<3, bc7_mode_1, bc7_mode_3>(partition);
      }
    }
    if (lanes_where(~opaque & (least_error_ > 0)) != 0) {
      for (const Integers partition : promising_partitions(target_.texels, true)) {
        try_subsets<4, bc7_mode_7>(partition);
      }
    }
  }

  void write(std::byte* out) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      best_.mode = best_modes_[lane];
      pack_bc7(best_, lane, out + lane * 16);
    }
  }

 private:
  template <std::size_t Channels, Bc7Mode... Modes>
  void try_subsets(Integers partition) {
    std::array candidates = {Bc7Blocks{.mode = Modes, .partition = partition}...};
    const Integers second = second_subset(candidates[0]);
    for (int subset = 0; subset < candidates[0].mode.subsets; ++subset) {
      const auto cloud = cloud_of<Channels>(target_.texels, subset == 0 ? ~second : second);
      auto candidate = candidates.begin();
      (fit_line<Modes>(cloud, subset, *candidate++), ...);
    }
    for (const Bc7Blocks& candidate : candidates) {
      offer(candidate, target_);
    }
  }

  template <Bc7Mode... Modes>
  void try_rotated() {
    const Integers rotation = promising_rotation(target_.texels);
    const Bc7Target target{rotated(target_.texels, rotation), rotated(target_.weights, rotation)};
    const Cloud<3> color = cloud_of<3>(target.texels, every_texel());
    const Cloud<1> alpha = cloud_of<1>(target.texels, every_texel(), 3);
    const auto try_mode = [&]<Bc7Mode Mode> {
      Bc7Blocks candidate{.mode = Mode, .rotation = rotation};
      fit_line<Mode>(color, 0, candidate);
      fit_line<Mode>(alpha, 0, candidate);
      offer(candidate, target);
    };
    (try_mode.template operator()<Modes>(), ...);
  }

  /// Keeps those of the blocks that are the best so far.
  void offer(const Bc7Blocks& blocks, const Bc7Target& target) {
    Floats error{};
    for (std::size_t c = 0; c < 4; ++c) {
      error += channel_error(blocks, target, c);
    }
    const Integers better = error < least_error_;
    least_error_ = lesser(least_error_, error);
    const auto keep = [&](auto& kept, const auto& offered) {
      for (std::size_t i = 0; i < kept.size(); ++i) {
        kept[i] = better ? offered[i] : kept[i];
      }
    };
    for (std::size_t subset = 0; subset < 2; ++subset) {
      keep(best_.codes[subset].from, blocks.codes[subset].from);
      keep(best_.codes[subset].to, blocks.codes[subset].to);
    }
    keep(best_.steps, blocks.steps);
    keep(best_.alpha_steps, blocks.alpha_steps);
    best_.partition = better ? blocks.partition : best_.partition;
    best_.rotation = better ? blocks.rotation : best_.rotation;
    for (unsigned left = lanes_where(better); left != 0; left &= left - 1) {
      best_modes_[std::countr_zero(left)] = blocks.mode;
    }
  }

  Bc7Target target_;
  Floats least_error_ = all(FLT_MAX);
  Bc7Blocks best_{};  ///< But for its mode, which each lane has for itself.
  std::array<Bc7Mode, lane_count> best_modes_{};
};

}  // namespace

void encode_bc7(const Blocks& blocks, std::byte* out) {
  Bc7Search(blocks).write(out);
}

}  // namespace helio::cooking::blocks
