#include "helio/audio/effects.hpp"

#include <cmath>
#include <numbers>

namespace helio::mixing {
namespace {

/// The share that is left after a frame, of what dies away with this time constant.
double kept_in_frame(double seconds) {
  return std::exp(-1 / (seconds * mix_rate));
}

/// The logarithm of the integrators' gain, so that a glide spends as long on each octave.
float tuning_for(float hertz) {
  return static_cast<float>(
      std::log(std::tan(std::numbers::pi * std::max(hertz, 1.0F) / mix_rate)));
}

double louder_side(const StereoBlock& block, int frame) {
  return std::max(std::abs(block[0][frame]), std::abs(block[1][frame]));
}

void scale_frame(StereoBlock& block, int frame, double gain) {
  for (Block& side : block) {
    side[frame] = static_cast<float>(side[frame] * gain);
  }
}

/// Sylvester's matrix of order eight, not scaled, as three rounds of sums and differences.
Floats hadamard(Floats x) {
  x = __builtin_shufflevector(x, x, 1, 0, 3, 2, 5, 4, 7, 6) +
      x * Floats{1, -1, 1, -1, 1, -1, 1, -1};
  x = __builtin_shufflevector(x, x, 2, 3, 0, 1, 6, 7, 4, 5) +
      x * Floats{1, 1, -1, -1, 1, 1, -1, -1};
  return __builtin_shufflevector(x, x, 4, 5, 6, 7, 0, 1, 2, 3) +
         x * Floats{1, 1, 1, 1, -1, -1, -1, -1};
}

}  // namespace

Filter::Filter(Pass pass, float hertz)
    : pass_(pass), wet_(hertz > 0 ? 1 : 0), tuning_(tuning_for(hertz)) {}

void Filter::tune(float hertz) {
  if (wet_.rests_at_zero()) {
    tuning_ = Ramp(tuning_for(hertz));
    band_ = low_ = Pair{};
  } else if (hertz > 0) {
    tuning_.aim(tuning_for(hertz), tick_frames);
  }
  wet_.aim(hertz > 0 ? 1 : 0, tick_frames);
}

void Filter::process(StereoBlock& block) {
  if (wet_.rests_at_zero()) {
    return;
  }
  constexpr double damping = std::numbers::sqrt2;
  const bool glides = tuning_.at(0) != tuning_.at(block_frames);
  double tuning = 0;
  for (int frame = 0; frame < block_frames; ++frame) {
    tuning = glides || frame == 0 ? std::exp(double{tuning_.at(frame)}) : tuning;
    const Pair in{block[0][frame], block[1][frame]};
    const Pair band = (band_ + tuning * (in - low_)) * (1 / (1 + tuning * (tuning + damping)));
    const Pair low = low_ + tuning * band;
    band_ = 2.0 * band - band_;
    low_ = 2.0 * low - low_;
    const Pair passed = pass_ == Pass::Low ? low : in - damping * band - low;
    const Pair out = in + static_cast<double>(wet_.at(frame)) * (passed - in);
    block[0][frame] = static_cast<float>(out[0]);
    block[1][frame] = static_cast<float>(out[1]);
  }
  wet_.pass_block();
  tuning_.pass_block();
}

Reverb::Reverb(const ReverbSettings& settings) : settings_(settings) {
  double power_kept = 0;
  for (int line = 0; line < lanes; ++line) {
    const double gain = std::pow(10, -3.0 * line_frames[line] / mix_rate / settings.decay);
    feedback_[line] = static_cast<float>(gain / std::sqrt(lanes));
    power_kept += gain * gain / lanes;
  }
  // So that undamped noise comes out as loud as it went in, at any decay.
  wet_ = static_cast<float>(settings.wet * std::sqrt(1 - power_kept) / 2);
}

float Reverb::smear(std::size_t side, float sample) {
  for (std::size_t lane = side; const int frames : smear_frames[side]) {
    const float delayed = smears_[(now_ + ring_frames - frames) % ring_frames][lane];
    const float stored = sample + smear_gain * delayed;
    smears_[now_][lane] = stored;
    sample = delayed - smear_gain * stored;
    lane += 2;
  }
  return sample;
}

void Reverb::process(StereoBlock& block) {
  for (int frame = 0; frame < block_frames; ++frame) {
    Floats echoes{};
    for (int line = 0; line < lanes; ++line) {
      echoes[line] = lines_[(now_ + ring_frames - line_frames[line]) % ring_frames][line];
    }
    damped_ = echoes + settings_.damping * (damped_ - echoes);
    const float left = smear(0, block[0][frame]);
    const float right = smear(1, block[1][frame]);
    lines_[now_] =
        hadamard(damped_ * feedback_) + Floats{left, right, left, right, left, right, left, right};
    now_ = (now_ + 1) % ring_frames;
    for (int side = 0; side < 2; ++side) {
      const float sum = echoes[side] - echoes[side + 2] + echoes[side + 4] - echoes[side + 6];
      block[side][frame] = settings_.dry * block[side][frame] + wet_ * sum;
    }
  }
}

Ducker::Ducker(const Ducking& settings)
    : settings_(settings),
      peak_kept_(kept_in_frame(peak_seconds)),
      attack_kept_(kept_in_frame(settings.attack)),
      release_kept_(kept_in_frame(settings.release)) {}

void Ducker::process(const StereoBlock& other, StereoBlock& block) {
  for (int frame = 0; frame < block_frames; ++frame) {
    peak_ = std::max(louder_side(other, frame), peak_ * peak_kept_);
    const double wanted = 1 - (1.0 - settings_.to) * std::min(peak_ / settings_.threshold, 1.0);
    gain_ = wanted + (gain_ - wanted) * (wanted < gain_ ? attack_kept_ : release_kept_);
    scale_frame(block, frame, gain_);
  }
}

Limiter::Limiter() : peak_kept_(kept_in_frame(release_seconds)) {}

void Limiter::process(float ceiling, StereoBlock& block) {
  for (int frame = 0; frame < block_frames; ++frame) {
    peak_ = std::max(louder_side(block, frame), peak_ * peak_kept_);
    if (peak_ > ceiling) {
      scale_frame(block, frame, ceiling / peak_);
    }
  }
}

}  // namespace helio::mixing
