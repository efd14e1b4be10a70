#include "helio/audio/resampler.hpp"

#include <cmath>
#include <numbers>

namespace helio::mixing {
namespace {

/// With Kaiser's window at this shape, they are flat to 0.41 of the source's rate, and 90 dB down
/// from 0.59.
constexpr int unstretched_taps = 32;
constexpr double kaiser_shape = 9;

/// The modified Bessel function I0, by its series.
double bessel(double x) {
  double sum = 1;
  double term = 1;
  for (int k = 1; term > 1e-10 * sum; ++k) {
    term *= x * x / (4.0 * k * k);
    sum += term;
  }
  return sum;
}

SincKernel make_kernel(int taps) {
  // A stretched sinc is smoother, so it needs fewer phases.
  SincKernel kernel{taps, taps < 64 ? 7 : taps < 128 ? 6 : 5};
  const int phases = 1 << kernel.phase_bits;
  const int half = taps / 2;
  std::vector<double> row(taps);
  for (int phase = 0; phase <= phases; ++phase) {
    double sum = 0;
    for (int tap = 0; tap < taps; ++tap) {
      const double away = tap - (half - 1) - static_cast<double>(phase) / phases;
      const double angle = std::numbers::pi * away * unstretched_taps / taps;
      const double window = bessel(kaiser_shape * std::sqrt(1 - away * away / (half * half)));
      sum += row[tap] = window * (angle == 0 ? 1 : std::sin(angle) / angle);
    }
    for (int tap = 0; tap < taps; ++tap) {
      Floats& eight = tap % lanes == 0 ? kernel.rows.emplace_back() : kernel.rows.back();
      eight[tap % lanes] = static_cast<float>(row[tap] / sum);
    }
  }
  return kernel;
}

/// Lane `n` of the result is the sum of the lanes of `parts[n]`.
Floats sum_each(const std::array<Floats, lanes>& parts) {
  const auto four = [&](std::size_t n) {
    return _mm256_hadd_ps(_mm256_hadd_ps(parts[n], parts[n + 1]),
                          _mm256_hadd_ps(parts[n + 2], parts[n + 3]));
  };
  const Floats low = four(0);
  const Floats high = four(4);
  return _mm256_permute2f128_ps(low, high, 0x20) + _mm256_permute2f128_ps(low, high, 0x31);
}

/// `width` is the number of registers in a row: a constant, for the kernels that most voices use.
void convolve(const SincKernel& kernel, auto width, const float* source, std::int64_t place,
              std::int64_t step, Block& out) {
  const Floats* const rows = kernel.rows.data();
  const int bits = kernel.phase_bits;
  for (int at = 0; at < block_frames; at += lanes) {
    std::array<Floats, lanes> parts;
#pragma GCC unroll 8
    for (Floats& part : parts) {
      const auto fraction = static_cast<std::uint32_t>(place);
      const float* const under = source + (place >> 32);
      const Floats* const row = rows + (fraction >> (32 - bits)) * width;
      Floats before = load(under) * row[0];
      Floats after = load(under) * row[width];
#pragma GCC unroll 4
      for (std::size_t n = 1; n < width; ++n) {
        const Floats samples = load(under + lanes * n);
        before = multiply_add(samples, row[n], before);
        after = multiply_add(samples, row[width + n], after);
      }
      const float between = static_cast<float>(fraction << bits) * 0x1p-32F;
      part = multiply_add(after - before, _mm256_set1_ps(between), before);
      place += step;
    }
    store(&out[at], sum_each(parts));
  }
}

}  // namespace

Resampler::Resampler() {
  for (const int taps : {32, 40, 48, 56, 64, 80, 96, 128, 192, SincKernel::most_taps}) {
    kernels_.push_back(make_kernel(taps));
  }
}

const Resampler& Resampler::shared() {
  static const Resampler resampler;
  return resampler;
}

const SincKernel& Resampler::kernel_for(std::int64_t step) const {
  return *std::ranges::find_if(kernels_.begin(), kernels_.end() - 1, [&](const SincKernel& kernel) {
    return kernel.taps * one_frame >= unstretched_taps * step;
  });
}

void resample(const SincKernel& kernel, const float* source, std::uint32_t fraction,
              std::int64_t step, Block& out) {
  const std::size_t width = kernel.taps / lanes;
  if (width == 4) {
    convolve(kernel, std::integral_constant<std::size_t, 4>(), source, fraction, step, out);
  } else if (width == 5) {
    convolve(kernel, std::integral_constant<std::size_t, 5>(), source, fraction, step, out);
  } else {
    convolve(kernel, width, source, fraction, step, out);
  }
}

}  // namespace helio::mixing
