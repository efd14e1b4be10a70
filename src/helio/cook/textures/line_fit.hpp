// Every block format stores the two ends of a line, and for each texel one of a few even steps
// along it. A line is found by turns: with the ends fixed, each texel takes its nearest step; with
// the steps fixed, the best ends are a least-squares problem. A few sums state that problem in
// full, so ends can be rounded, and judged, without another look at the texels.
#pragma once

#include <cfloat>

#include "helio/cook/textures/lanes.hpp"

namespace helio::cooking::blocks {

/// BC7 stores the lowest bit of an end once for all its channels, or once for both ends.
enum class LowBit : std::uint8_t { PerChannel, PerEnd, PerLine };

template <std::size_t Channels>
struct LineFormat {
  std::array<int, Channels> bits;  ///< Of an end, with the lowest.
  int last_step;
  LowBit low_bit = LowBit::PerChannel;
};

/// The texels that one line is to fit.
template <std::size_t Channels>
struct Cloud {
  PerTexel<Point<Channels>> offsets;  ///< From the mean. Zero for a texel that is not a member.
  PerTexel<Floats> members;           ///< 1 or 0.
  Point<Channels> mean;
  Floats count;
  Point<Channels> axis;  ///< The unit direction of the greatest spread, or zero without any.
  Floats low;            ///< The extent along it.
  Floats high;
};

template <std::size_t Channels>
struct Line {
  Point<Channels> from;
  Point<Channels> to;
};

template <std::size_t Channels>
struct Fit {
  Line<Channels> codes;  ///< As they are stored.
  Floats error;          ///< Squared, less that of the mean alone.
};

/// With `s` for a member's step: Σs, Σs², and Σ(s · offset).
template <std::size_t Channels>
struct StepSums {
  Floats steps;
  Floats squares;
  Point<Channels> moments;
};

template <std::size_t Channels>
using Covariance = std::array<Point<Channels>, Channels>;

/// By power iteration. It starts from the row of the channel that varies most, which unlike any
/// fixed direction cannot miss the spread altogether.
template <std::size_t Channels>
Point<Channels> principal_axis(const Covariance<Channels>& covariance, int iterations) {
  Point<Channels> axis = covariance[0];
  Floats widest = covariance[0][0];
  each<Channels>([&](std::size_t row) {
    const Integers wider = covariance[row][row] > widest;
    widest = greater(widest, covariance[row][row]);
    each<Channels>([&](std::size_t c) { axis[c] = wider ? covariance[row][c] : axis[c]; });
  });
  const Floats shrink = 1 / (widest + 1e-3F);
  for (int iteration = 0; iteration < iterations; ++iteration) {
    const Point<Channels> before = axis;
    each<Channels>([&](std::size_t c) { axis[c] = dot(covariance[c], before) * shrink; });
  }
  const Floats scale = 1 / root(dot(axis, axis) + 1e-20F);
  each<Channels>([&](std::size_t c) { axis[c] *= scale; });
  return axis;
}

/// `members` has a bit for each texel. `value(texel, channel)` is from 0 to 255.
template <std::size_t Channels, class Value>
[[gnu::flatten]] Cloud<Channels> make_cloud(Integers members, const Value& value) {
  Cloud<Channels> cloud;
  Point<Channels> mean{};
  Floats count{};
  for (std::size_t i = 0; i < block_texels; ++i) {
    const Floats member = cloud.members[i] = to_floats(members >> static_cast<int>(i) & 1);
    count += member;
    each<Channels>([&](std::size_t c) {
      cloud.offsets[i][c] = value(i, c);
      mean[c] = multiply_add(cloud.offsets[i][c], member, mean[c]);
    });
  }
  each<Channels>([&](std::size_t c) { mean[c] /= count; });
  Covariance<Channels> covariance{};
  for (std::size_t i = 0; i < block_texels; ++i) {
    Point<Channels>& offset = cloud.offsets[i];
    each<Channels>([&](std::size_t c) { offset[c] = (offset[c] - mean[c]) * cloud.members[i]; });
    each<Channels * Channels>([&](std::size_t at) {
      if (const std::size_t row = at / Channels, c = at % Channels; c <= row) {
        covariance[c][row] = covariance[row][c] =
            multiply_add(offset[row], offset[c], covariance[row][c]);
      }
    });
  }
  const Point<Channels> axis = principal_axis(covariance, 2);
  Floats low{};
  Floats high{};
  for (const Point<Channels>& offset : cloud.offsets) {
    low = lesser(low, dot(offset, axis));
    high = greater(high, dot(offset, axis));
  }
  cloud.mean = mean;
  cloud.count = count;
  cloud.axis = axis;
  cloud.low = low;
  cloud.high = high;
  return cloud;
}

/// Gives each offset from the mean its nearest step along a line.
template <std::size_t Channels>
class Ruler {
 public:
  /// `line` is relative to the mean too.
  Ruler(const Line<Channels>& line, int last_step) : last_step_(static_cast<float>(last_step)) {
    each<Channels>([&](std::size_t c) { direction_[c] = line.to[c] - line.from[c]; });
    const Floats scale = last_step_ / (dot(direction_, direction_) + 1e-6F);
    each<Channels>([&](std::size_t c) { direction_[c] *= scale; });
    at_mean_ = -dot(direction_, line.from);
  }

  [[nodiscard]] Floats step_of(const Point<Channels>& offset) const {
    Floats step = at_mean_;
    each<Channels>([&](std::size_t c) { step = multiply_add(offset[c], direction_[c], step); });
    return rounded(limited(step, last_step_));
  }

 private:
  float last_step_;
  Point<Channels> direction_;
  Floats at_mean_;
};

/// A code's bits, repeated to fill eight.
inline Floats expanded(Floats code, int bits) {
  const auto levels = static_cast<float>(1 << bits);
  return bits == 8 ? code : floored(code * (256 / levels + 256 / levels / levels));
}

/// Keeps the best of the lines that it is asked to try.
template <std::size_t Channels, LineFormat<Channels> Format>
class LineSearch {
 public:
  using Sums = StepSums<Channels>;

  explicit LineSearch(const Cloud<Channels>& cloud) : cloud_(cloud), share_(1 / cloud.count) {}

  /// Every texel at the first step past an end. Between them, the two ends give a flat colour more
  /// finely than either can alone.
  [[nodiscard]] Sums flat_steps() const { return {cloud_.count, cloud_.count, {}}; }

  /// The steps along the axis, between ends that are at these multiples of the cloud's extent.
  [[nodiscard]] Sums steps_between(float low, float high) const {
    Line<Channels> line;
    each<Channels>([&](std::size_t c) {
      line.from[c] = cloud_.axis[c] * (cloud_.low * low);
      line.to[c] = cloud_.axis[c] * (cloud_.high * high);
    });
    return steps_along(line);
  }

  /// One turn, with ends that are not rounded.
  [[nodiscard, gnu::flatten]] Sums improved(const Sums& sums) const {
    return steps_along(ideal_line(sums));
  }

  /// Rounds the best ends for these steps, and keeps them where they beat the best so far.
  [[gnu::flatten]] void try_steps(const Sums& sums) {
    const Point<Channels> from = ideal_line(sums).from;
    if constexpr (Format.low_bit == LowBit::PerChannel) {
      keep(rounded_line(sums, from, 0, 0));
    } else {
      for (int bits = 0; bits < 4; bits += Format.low_bit == LowBit::PerLine ? 3 : 1) {
        keep(rounded_line(sums, from, static_cast<float>(bits & 1), static_cast<float>(bits >> 1)));
      }
    }
  }

  /// One turn from the best line so far.
  void refine() { try_steps(steps_along(best_line())); }

  [[nodiscard]] const Line<Channels>& codes() const { return best_.codes; }
  /// Gives the step of each of the cloud's offsets along the best line.
  [[nodiscard]] Ruler<Channels> ruler() const { return {best_line(), Format.last_step}; }

 private:
  static constexpr auto last_step = static_cast<float>(Format.last_step);
  static constexpr float stride = Format.low_bit == LowBit::PerChannel ? 1 : 2;

  [[nodiscard]] Line<Channels> best_line() const {
    Line<Channels> line;
    each<Channels>([&](std::size_t c) {
      line.from[c] = expanded(best_.codes.from[c], Format.bits[c]) - cloud_.mean[c];
      line.to[c] = expanded(best_.codes.to[c], Format.bits[c]) - cloud_.mean[c];
    });
    return line;
  }

  [[nodiscard, gnu::flatten]] Sums steps_along(const Line<Channels>& line) const {
    const Ruler<Channels> ruler(line, Format.last_step);
    Sums sums{};
    for (std::size_t i = 0; i < block_texels; ++i) {
      const Point<Channels>& offset = cloud_.offsets[i];
      const Floats step = ruler.step_of(offset) * cloud_.members[i];
      sums.steps += step;
      sums.squares = multiply_add(step, step, sums.squares);
      each<Channels>(
          [&](std::size_t c) { sums.moments[c] = multiply_add(step, offset[c], sums.moments[c]); });
    }
    return sums;
  }

  /// The regression of offsets on steps. Where all steps are equal it is the mean.
  [[nodiscard]] Line<Channels> ideal_line(const Sums& sums) const {
    const Floats mean_step = sums.steps * share_;
    const Floats per_variance = 1 / greater(sums.squares - sums.steps * mean_step, all(0.25F));
    Line<Channels> line;
    each<Channels>([&](std::size_t c) {
      const Floats slope = sums.moments[c] * per_variance;
      line.from[c] = slope * -mean_step;
      line.to[c] = multiply_add(slope, all(last_step), line.from[c]);
    });
    return line;
  }

  /// Each channel tries the codes on both sides of `from`, each with the other end that best makes
  /// up for its rounding. With `a` for that end and `d` for a step, the error that it can change is
  /// Σ(a + s·d − offset)² − Σoffset² = n·a² + d·(d·Σs² − 2·(Σ(s · offset) − a·Σs)).
  [[nodiscard]] Fit<Channels> rounded_line(const Sums& sums, const Point<Channels>& from,
                                           float from_bit, float to_bit) const {
    const Floats reach = last_step / greater(sums.squares, all(0.25F));
    Fit<Channels> fit{};
    each<Channels>([&](std::size_t c) {
      const int bits = Format.bits[c];
      const auto top = static_cast<float>((1 << bits) - 1);
      const auto position = [&](Floats offset, float bit) {
        const Floats scaled = (offset + cloud_.mean[c]) * (top / 255 / stride);
        return stride == 1 ? scaled : scaled - bit / stride;
      };
      const auto code_at = [&](Floats whole, float bit) {
        return stride == 1 ? limited(whole, top) : limited(whole, (top - 1) / 2) * 2 + bit;
      };
      const Floats below = floored(position(from[c], from_bit));
      Floats least{};
      each<2>([&](std::size_t above) {
        const Floats from_code = code_at(above == 0 ? below : below + 1, from_bit);
        const Floats a = expanded(from_code, bits) - cloud_.mean[c];
        const Floats pull = multiply_add(-a, sums.steps, sums.moments[c]);
        const Floats to_code =
            code_at(rounded(position(multiply_add(pull, reach, a), to_bit)), to_bit);
        const Floats d = (expanded(to_code, bits) - cloud_.mean[c] - a) * (1 / last_step);
        const Floats error =
            multiply_add(d, multiply_add(d, sums.squares, -(pull + pull)), cloud_.count * a * a);
        const Integers better = above == 0 ? ~Integers{} : error < least;
        least = better ? error : least;
        fit.codes.from[c] = better ? from_code : fit.codes.from[c];
        fit.codes.to[c] = better ? to_code : fit.codes.to[c];
      });
      // A shared low bit must not make an opaque block a little clear, or a clear one visible.
      const Integers extreme = (cloud_.mean[c] == 255) | (cloud_.mean[c] == 0);
      fit.error += c == 3 ? (extreme ? least * 1e4F : least) : least;
    });
    return fit;
  }

  void keep(const Fit<Channels>& fit) {
    const Integers better = fit.error < best_.error;
    best_.error = lesser(fit.error, best_.error);
    each<Channels>([&](std::size_t c) {
      best_.codes.from[c] = better ? fit.codes.from[c] : best_.codes.from[c];
      best_.codes.to[c] = better ? fit.codes.to[c] : best_.codes.to[c];
    });
  }

  const Cloud<Channels>& cloud_;
  Floats share_;
  Fit<Channels> best_{{}, all(FLT_MAX)};
};

/// For `make_cloud`.
inline Integers every_texel() {
  return Integers{} + 0xffff;
}

}  // namespace helio::cooking::blocks
