#include "helio/cook/textures/bc7_guess.hpp"

#include <algorithm>
#include <bit>

namespace helio::cooking::blocks {
namespace {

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

template <std::size_t Channels>
struct BlockMoments {
  /// Of every channel but `skipped`.
  explicit BlockMoments(const Texels& texels, std::size_t skipped = 4) {
    for (std::size_t i = 0; i < block_texels; ++i) {
      Point<Channels> offset;
      each<Channels>([&](std::size_t c) {
        const std::size_t source = c < skipped ? c : c + 1;
        of_texel[i][c] = offset[c] = texels[i][source] - texels[0][source];
      });
      each<Channels * Channels>([&](std::size_t at) {
        if (const std::size_t row = at / Channels, c = at % Channels; c <= row) {
          of_texel[i][product_index(Channels, row, c)] = offset[row] * offset[c];
        }
      });
      each<size>([&](std::size_t m) { total[m] += of_texel[i][m]; });
    }
  }

  static constexpr std::size_t size = std::tuple_size_v<Moments<Channels>>;
  PerTexel<Moments<Channels>> of_texel;
  Moments<Channels> total{};
};

template <std::size_t Channels>
[[gnu::flatten]] Partitions best_partitions(const Texels& texels) {
  constexpr std::size_t size = BlockMoments<Channels>::size;
  const BlockMoments<Channels> moments(texels);
  // An error's lowest bits are replaced by its partition, so that sorting needs one number.
  Partitions best;
  best.fill(Integers{} + INT32_MAX);
  for (int partition = 0; partition < 64; ++partition) {
    const auto members = static_cast<unsigned>(bc7_partitions[partition]);
    Moments<Channels> second{};
    for (unsigned left = members; left != 0; left &= left - 1) {
      each<size>([&](std::size_t m) { second[m] += moments.of_texel[std::countr_zero(left)][m]; });
    }
    Moments<Channels> first;
    each<size>([&](std::size_t m) { first[m] = moments.total[m] - second[m]; });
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

}  // namespace

Partitions promising_partitions(const Texels& texels, bool with_alpha) {
  return with_alpha ? best_partitions<4>(texels) : best_partitions<3>(texels);
}

[[gnu::flatten]] Integers promising_rotation(const Texels& texels) {
  Integers best{};
  Floats least = all(FLT_MAX);
  for (int rotation = 0; rotation < 4; ++rotation) {
    const Floats error = line_error<3>(BlockMoments<3>(texels, (rotation + 3) % 4).total, 16);
    best = error < least ? Integers{} + rotation : best;
    least = lesser(least, error);
  }
  return best;
}

}  // namespace helio::cooking::blocks
