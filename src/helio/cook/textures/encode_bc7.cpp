// BC7: each block takes the mode that decodes nearest to it. One line through all four channels
// suits smooth areas; a line for each of two subsets, edges; and a line for one channel apart from
// the rest, alpha and packed data. The two modes with three subsets are not used.
#include <bit>

#include "helio/cook/textures/bc7_block.hpp"

namespace helio::cooking::blocks {
namespace {

using Texels = PerTexel<Point<4>>;

/// How many of the most promising partitions are fitted in full.
constexpr std::size_t partitions_tried = 2;

/// The sums of the channels, and of each product of two.
template <std::size_t Channels>
using Moments = Point<Channels + Channels*(Channels + 1) / 2>;

constexpr std::size_t product_index(std::size_t channels, std::size_t row, std::size_t column) {
  return channels + std::max(row, column) * (std::max(row, column) + 1) / 2 + std::min(row, column);
}

/// About the error of a line through `count` texels: their spread off its axis, and a little of
/// that along it, for its steps.
template <std::size_t Channels>
Floats line_error(const Moments<Channels>& sums, int count) {
  constexpr float lost_between_steps = 0.01F;
  const float share = 1 / static_cast<float>(count);
  Covariance<Channels> covariance;
  each<Channels * Channels>([&](std::size_t at) {
    if (const std::size_t row = at / Channels, c = at % Channels; c <= row) {
      covariance[row][c] = covariance[c][row] =
          multiply_add(sums[row] * -share, sums[c], sums[product_index(Channels, row, c)]);
    }
  });
  // The eigenvalues' sum is the trace, and the root of their squares' sum is near the largest.
  Floats trace{};
  Floats squares{};
  each<Channels>([&](std::size_t c) {
    trace += covariance[c][c];
    squares += dot(covariance[c], covariance[c]);
  });
  return trace - root(squares) * (1 - lost_between_steps);
}

/// Best first.
template <std::size_t Channels>
[[gnu::flatten]] std::array<Integers, partitions_tried> promising_partitions(const Texels& texels) {
  constexpr std::size_t size = std::tuple_size_v<Moments<Channels>>;
  PerTexel<Moments<Channels>> moments;
  Moments<Channels> total{};
  for (std::size_t i = 0; i < block_texels; ++i) {
    each<Channels * Channels>([&](std::size_t at) {
      const auto offset = [&](std::size_t c) { return texels[i][c] - texels[0][c]; };
      const std::size_t row = at / Channels;
      const std::size_t c = at % Channels;
      moments[i][c] = offset(c);
      moments[i][product_index(Channels, row, c)] = offset(row) * offset(c);
    });
    each<size>([&](std::size_t m) { total[m] += moments[i][m]; });
  }
  // An error's lowest bits are replaced by its partition, so that sorting needs one number.
  std::array<Integers, partitions_tried> best;
  best.fill(Integers{} + INT32_MAX);
  for (int partition = 0; partition < 64; ++partition) {
    const auto members = static_cast<unsigned>(bc7_partitions[partition]);
    Moments<Channels> second{};
    for (unsigned left = members; left != 0; left &= left - 1) {
      each<size>([&](std::size_t m) { second[m] += moments[std::countr_zero(left)][m]; });
    }
    Moments<Channels> first;
    each<size>([&](std::size_t m) { first[m] = total[m] - second[m]; });
    const int count = std::popcount(members);
    const Floats error =
        line_error<Channels>(first, 16 - count) + line_error<Channels>(second, count);
    Integers entry = (reinterpret_cast<Integers>(error) & ~63) | partition;
    for (Integers& kept : best) {
      const Integers before = std::exchange(kept, entry < kept ? entry : kept);
      entry = entry < before ? before : entry;
    }
  }
  for (Integers& entry : best) {
    entry &= 63;
  }
  return best;
}

Integers second_subset(const Bc7Blocks& blocks) {
  Integers members{};
  for (std::size_t lane = 0; lane < lane_count && blocks.mode.subsets == 2; ++lane) {
    members[lane] = bc7_partitions[blocks.partition[lane]];
  }
  return members;
}

/// Which of a texel's channels is stored as `channel`.
std::size_t rotated(std::size_t channel, int rotation) {
  const std::size_t apart = (rotation + 3) % 4;
  return channel == 3 ? apart : (channel == apart ? 3 : channel);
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

class Bc7Search {
 public:
  Bc7Search(const Blocks& blocks, std::byte* out) : out_(out) {
    Words any{};
    Words every = ~Words{};
    for (std::size_t i = 0; i < block_texels; ++i) {
      each<4>([&](std::size_t c) { texels_[i][c] = channel_of(blocks[i], c); });
      any |= blocks[i];
      every &= blocks[i];
    }
    opaque_ = channel_of(every, 3) == 255;
    // An opaque or a clear block must stay so, and such a texel nearly.
    const Integers uniform = opaque_ | (channel_of(any, 3) == 0);
    for (std::size_t i = 0; i < block_texels; ++i) {
      const Integers extreme = (texels_[i][3] == 0) | (texels_[i][3] == 255);
      alpha_weights_[i] = uniform ? all(1e7F) : (extreme ? all(8) : all(1));
    }
  }

  void run() {
    try_subsets<4, bc7_mode_6>(Integers{});
    for (int rotation = 0; rotation < 4 && !exact(); ++rotation) {
      try_rotation<bc7_mode_5, bc7_mode_4, bc7_mode_4_fine_color>(rotation);
    }
    if (lanes_where(opaque_ & (least_error_ > 0)) != 0) {
      for (const Integers partition : promising_partitions<3>(texels_)) {
        try_subsets<3, bc7_mode_1, bc7_mode_3>(partition);
      }
    }
    if (lanes_where(~opaque_ & (least_error_ > 0)) != 0) {
      for (const Integers partition : promising_partitions<4>(texels_)) {
        try_subsets<4, bc7_mode_7>(partition);
      }
    }
  }

 private:
  [[nodiscard]] bool exact() const { return lanes_where(least_error_ > 0) == 0; }

  /// Of the stored channels from `first` on.
  template <std::size_t Channels>
  [[nodiscard, gnu::noinline]] Cloud<Channels> cloud_of(Integers members, int rotation = 0,
                                                        std::size_t first = 0) const {
    return make_cloud<Channels>(members, [&](std::size_t i, std::size_t c) {
      return texels_[i][rotated(first + c, rotation)];
    });
  }

  template <std::size_t Channels, Bc7Mode... Modes>
  void try_subsets(Integers partition) {
    std::array candidates = {Bc7Blocks{.mode = Modes, .partition = partition}...};
    const Integers second = second_subset(candidates[0]);
    for (int subset = 0; subset < candidates[0].mode.subsets; ++subset) {
      const Cloud<Channels> cloud = cloud_of<Channels>(subset == 0 ? ~second : second);
      auto candidate = candidates.begin();
      (fit_line<Modes>(cloud, subset, *candidate++), ...);
    }
    for (const Bc7Blocks& candidate : candidates) {
      offer(candidate);
    }
  }

  template <Bc7Mode... Modes>
  void try_rotation(int rotation) {
    const Cloud<3> color = cloud_of<3>(every_texel(), rotation);
    const Cloud<1> alpha = cloud_of<1>(every_texel(), rotation, 3);
    const auto try_mode = [&]<Bc7Mode Mode> {
      Bc7Blocks candidate{.mode = Mode, .rotation = rotation};
      fit_line<Mode>(color, 0, candidate);
      fit_line<Mode>(alpha, 0, candidate);
      offer(candidate);
    };
    (try_mode.template operator()<Modes>(), ...);
  }

  /// The squared error of one stored channel, decoded exactly as a GPU does.
  [[nodiscard]] Floats error_of(const Bc7Blocks& blocks, Integers second, std::size_t c) const {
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
    const std::size_t source = rotated(c, blocks.rotation);
    Floats error{};
    for (std::size_t i = 0; i < block_texels; ++i, second >>= 1) {
      const Integers in_second = (second & 1) != 0;
      const Floats decoded =
          multiply_add(rounded(steps[i] * per_step), in_second ? span[1] : span[0],
                       in_second ? from[1] : from[0]);
      const Floats miss = floored(decoded + 0.5F) - texels_[i][source];
      error = multiply_add(miss, source == 3 ? miss * alpha_weights_[i] : miss, error);
    }
    return error;
  }

  /// Writes those of the blocks that are the best so far.
  void offer(const Bc7Blocks& blocks) {
    const Integers second = second_subset(blocks);
    Floats error{};
    for (std::size_t c = 0; c < 4; ++c) {
      error += error_of(blocks, second, c);
    }
    for (unsigned left = lanes_where(error < least_error_); left != 0; left &= left - 1) {
      const std::size_t lane = std::countr_zero(left);
      pack_bc7(blocks, lane, out_ + lane * 16);
    }
    least_error_ = lesser(least_error_, error);
  }

  Texels texels_;
  PerTexel<Floats> alpha_weights_;
  Integers opaque_;
  Floats least_error_ = all(FLT_MAX);
  std::byte* out_;
};

}  // namespace

void encode_bc7(const Blocks& blocks, std::byte* out) {
  Bc7Search(blocks, out).run();
}

}  // namespace helio::cooking::blocks
