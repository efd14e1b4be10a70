#include "tests/audio/reference_mix.hpp"

#include <bit>

#include "helio/audio/effects.hpp"

namespace helio::testing {
namespace {

double earlier(const std::vector<double>& samples, std::size_t now, std::size_t frames) {
  return now >= frames ? samples[now - frames] : 0;
}

/// In direct form, with the coefficients of Robert Bristow-Johnson's Audio EQ Cookbook.
void biquad(Signal& signal, double hertz, bool low) {
  const double omega = 2 * std::numbers::pi * hertz / mix_rate;
  const double alpha = std::sin(omega) / std::numbers::sqrt2;
  const double b1 = low ? 1 - std::cos(omega) : -1 - std::cos(omega);
  for (std::vector<double>& y : signal) {
    const std::vector<double> x = y;
    for (std::size_t n = 0; n < y.size(); ++n) {
      y[n] = (std::abs(b1) / 2 * (x[n] + earlier(x, n, 2)) + b1 * earlier(x, n, 1) +
              2 * std::cos(omega) * earlier(y, n, 1) - (1 - alpha) * earlier(y, n, 2)) /
             (1 + alpha);
    }
  }
}

std::vector<double> smeared(std::vector<double> y, std::size_t side) {
  constexpr double gain = mixing::Reverb::smear_gain;
  for (const int frames : mixing::Reverb::smear_frames[side]) {
    const std::vector<double> x = y;
    for (std::size_t n = 0; n < y.size(); ++n) {
      y[n] = earlier(x, n, frames) + gain * (earlier(y, n, frames) - x[n]);
    }
  }
  return y;
}

void reverberate(Signal& signal, const ReverbSettings& settings) {
  constexpr std::array lengths = mixing::Reverb::line_frames;
  const Signal input = {smeared(signal[0], 0), smeared(signal[1], 1)};
  std::array<std::vector<double>, 8> lines;
  std::array<double, 8> gains{};
  std::array<double, 8> damped{};
  double lost = 1;
  for (std::size_t k = 0; k < 8; ++k) {
    gains[k] = std::pow(0.001, lengths[k] / (double{settings.decay} * mix_rate));
    lost -= gains[k] * gains[k] / 8;
  }
  for (std::size_t n = 0; n < signal[0].size(); ++n) {
    signal[0][n] *= settings.dry;
    signal[1][n] *= settings.dry;
    for (std::size_t k = 0; k < 8; ++k) {
      const double echo = earlier(lines[k], n, lengths[k]);
      damped[k] = settings.damping * damped[k] + (1.0 - settings.damping) * echo;
      signal[k % 2][n] += ((k & 2) != 0 ? -echo : echo) * settings.wet * std::sqrt(lost / 4);
    }
    for (std::size_t k = 0; k < 8; ++k) {
      double& fed = lines[k].emplace_back(input[k % 2][n]);
      for (std::size_t j = 0; j < 8; ++j) {
        fed += (std::popcount(j & k) % 2 == 0 ? 1 : -1) * gains[j] * damped[j] / std::sqrt(8);
      }
    }
  }
}

std::vector<double> peaks_of(const Signal& signal, double seconds) {
  std::vector<double> peaks;
  peaks.reserve(signal[0].size());
  for (std::size_t n = 0; n < signal[0].size(); ++n) {
    peaks.push_back(std::max({std::abs(signal[0][n]), std::abs(signal[1][n]),
                              earlier(peaks, n, 1) * std::exp(-1 / (seconds * mix_rate))}));
  }
  return peaks;
}

void duck(Signal& signal, const Signal& by, const Ducking& settings) {
  double gain = 1;
  for (std::size_t n = 0; const double peak : peaks_of(by, mixing::Ducker::peak_seconds)) {
    const double wanted = std::lerp(1.0, settings.to, std::min(peak / settings.threshold, 1.0));
    const double seconds = wanted < gain ? settings.attack : settings.release;
    gain -= (wanted - gain) * std::expm1(-1 / (seconds * mix_rate));
    signal[0][n] *= gain;
    signal[1][n++] *= gain;
  }
}

void add_to(Signal& sum, const Signal& signal, double left, double right) {
  for (std::size_t side = 0; side < 2; ++side) {
    sum[side].resize(signal[side].size());
    for (std::size_t n = 0; n < signal[side].size(); ++n) {
      sum[side][n] += signal[side][n] * (side == 0 ? left : right);
    }
  }
}

Signal output_of(const BusLayout& layout, std::int32_t index,
                 const std::map<std::string, Signal>& voices) {
  const BusData& bus = layout.buses[index];
  Signal sum = voices.contains(bus.name) ? voices.at(bus.name) : Signal();
  for (std::int32_t from = 0; from < std::ssize(layout.buses); ++from) {
    for (const BusSend& send : layout.buses[from].outputs) {
      if (send.to == index) {
        add_to(sum, output_of(layout, from, voices), send.gain, send.gain);
      }
    }
  }
  for (const bool low : {true, false}) {
    if (const double hertz = low ? bus.levels.low_pass : bus.levels.high_pass; hertz > 0) {
      biquad(sum, hertz, low);
    }
  }
  if (bus.reverb) {
    reverberate(sum, *bus.reverb);
  }
  if (bus.ducking) {
    duck(sum, output_of(layout, bus.ducking->by, voices), *bus.ducking);
  }
  const double volume = bus.levels.mute ? 0 : bus.levels.volume;
  const double pan = bus.levels.pan;
  Signal out;
  add_to(out, sum, volume * (pan > 0 ? 1 - pan : 1), volume * (pan < 0 ? 1 + pan : 1));
  return out;
}

}  // namespace

Signal reference_mix(const BusLayout& layout, const std::map<std::string, Signal>& voices) {
  Signal out = output_of(layout, layout.find("master").value(), voices);
  for (std::size_t n = 0; const double peak : peaks_of(out, mixing::Limiter::release_seconds)) {
    const double gain = layout.ceiling / std::max<double>(peak, layout.ceiling);
    out[0][n] *= gain;
    out[1][n++] *= gain;
  }
  return out;
}

}  // namespace helio::testing
