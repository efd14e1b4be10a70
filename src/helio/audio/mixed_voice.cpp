#include "helio/audio/mixed_voice.hpp"

#include <cmath>

namespace helio::mixing {
namespace {

constexpr float per_unit = 1.0F / 32768;
constexpr std::uint32_t edges_in_second = 500;

void convert_mono(const std::int16_t* from, std::int64_t frames, float* to) {
  std::int64_t at = 0;
  for (; at + lanes <= frames; at += lanes) {
    const __m128i eight = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + at));
    store(to + at, _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(eight)) * per_unit);
  }
  for (; at < frames; ++at) {
    to[at] = static_cast<float>(from[at]) * per_unit;
  }
}

/// Each frame becomes `(left * its left + right * its right) / 2`.
void convert_stereo(const std::int16_t* from, std::int64_t frames, int left, int right, float* to) {
  const __m256i weights = _mm256_set1_epi32(right << 16 | left);
  std::int64_t at = 0;
  for (; at + lanes <= frames; at += lanes) {
    const __m256i eight = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from + 2 * at));
    store(to + at, _mm256_cvtepi32_ps(_mm256_madd_epi16(eight, weights)) * (per_unit / 2));
  }
  for (; at < frames; ++at) {
    to[at] = static_cast<float>(left * from[2 * at] + right * from[2 * at + 1]) * (per_unit / 2);
  }
}

}  // namespace

MixedVoice::MixedVoice(const VoiceStart& start, const VoiceLevels& levels)
    : start_(start), frame_(start.first_frame()) {
  const double place = start.from_seconds * start.sound.sample_rate;
  fraction_ = static_cast<std::uint32_t>((place - std::floor(place)) * one_frame);
  set_pitch(levels.pitch);
  // A sound has its own attack, but one that is joined in the middle must fade in.
  start_.ease_frames = std::max(start.ease_frames, start.from_seconds > 0 ? stop_frames : 0);
  aim(levels.gain, start_.ease_frames);
}

void MixedVoice::aim(Vec2 gain, int frames) {
  for (int side = 0; side < 2; ++side) {
    if (heard_ || start_.ease_frames > 0) {
      gains_[side].aim(gain[side], frames);
    } else {
      gains_[side] = Ramp(gain[side]);
    }
  }
}

void MixedVoice::set_pitch(float pitch) {
  const double speed = std::clamp(pitch, least_pitch, most_pitch);
  step_ = std::llround(speed * start_.sound.sample_rate / mix_rate * one_frame);
}

void MixedVoice::change(const VoiceLevels& levels) {
  set_pitch(levels.pitch);
  aim(levels.gain, tick_frames);
}

void MixedVoice::stop() {
  stopping_ = true;
  for (Ramp& gain : gains_) {
    gain = Ramp(heard_ ? gain.at(-1) : 0);
    gain.aim(0, stop_frames);
  }
}

void MixedVoice::move(std::int64_t frames) {
  const std::int64_t place = fraction_ + frames * step_;
  frame_ += place >> 32;
  fraction_ = static_cast<std::uint32_t>(place);
}

bool MixedVoice::follow_stream(std::int64_t end, VoiceScratch& scratch) {
  const bool has_this = start_.stream->reaches(end);
  const bool has_next = start_.stream->reaches(end + (step_ * block_frames >> 32) + 1);
  if (!std::exchange(starved_, !has_next) && starved_) {
    ++scratch.underruns;
  }
  flow_.aim(has_next ? 1 : 0, block_frames);
  return has_this;
}

void MixedVoice::gather(std::int64_t first, std::int64_t count, VoiceScratch& scratch) const {
  const SoundData& sound = start_.sound;
  for (std::int64_t done = 0, frames = 0; done < count; done += frames) {
    const std::int64_t frame = first + done;
    float* const left = &scratch.source[0][done];
    float* const right = &scratch.source[1][done];
    if (frame < 0 || (!start_.route.loop && frame >= sound.frames())) {
      frames = frame < 0 ? std::min(-frame, count) : count - done;
      std::fill_n(left, frames, 0.0F);
      std::fill_n(right, frames, 0.0F);
      continue;
    }
    const auto [source, unbroken] = sound.run_at(frame, start_.route.loop);
    const auto samples = start_.stream != nullptr ? start_.stream->from(frame)
                                                  : sound.samples.subspan(source * sound.channels);
    frames = std::min({count - done, unbroken, std::ssize(samples) >> (sound.channels - 1)});
    if (sound.channels == 1) {
      convert_mono(samples.data(), frames, left);
    } else if (start_.route.mono) {
      convert_stereo(samples.data(), frames, 1, 1, left);
    } else {
      convert_stereo(samples.data(), frames, 2, 0, left);
      convert_stereo(samples.data(), frames, 0, 2, right);
    }
  }
}

void MixedVoice::soften_edges(std::int64_t first, std::span<float> samples) const {
  const SoundData& sound = start_.sound;
  const std::int64_t edge = sound.sample_rate / edges_in_second + 1;
  // Frames from `from` to `to` are turned down by how near they are to the frame `silent`.
  const auto slope = [&](std::int64_t from, std::int64_t to, std::int64_t silent) {
    for (std::int64_t frame = std::max(from, first);
         frame < std::min(to, first + std::ssize(samples)); ++frame) {
      samples[frame - first] *=
          static_cast<float>(std::abs(frame - silent)) / static_cast<float>(edge);
    }
  };
  if (sound.cut_start) {
    slope(0, edge, -1);
  }
  if (sound.cut_end && !start_.route.loop) {
    slope(sound.frames() - edge, sound.frames(), sound.frames());
  }
}

void MixedVoice::render(int silent_frames, StereoBlock& sum, VoiceScratch& scratch) {
  const SincKernel& kernel = scratch.resampler.kernel_for(step_);
  const bool as_recorded = step_ == one_frame && fraction_ == 0;
  const std::int64_t first = as_recorded ? frame_ : frame_ - kernel.taps / 2 + 1;
  const int count = as_recorded ? block_frames : frames_under(kernel, fraction_, step_);
  if (start_.stream != nullptr && !follow_stream(first + count, scratch)) {
    return;
  }
  gather(first, count, scratch);
  for (std::size_t side = 0; side < sides(); ++side) {
    const std::span source = std::span(scratch.source[side]).first(count);
    Block& block = scratch.resampled[side];
    soften_edges(first, source);
    if (as_recorded) {
      std::ranges::copy(source, block.begin());
    } else {
      resample(kernel, source.data(), fraction_, step_, block);
    }
    std::fill_n(block.begin(), silent_frames, 0.0F);
    if (start_.stream != nullptr) {
      scale(block, flow_);
    }
  }
  add_scaled(scratch.resampled[0], gains_[0], sum[0]);
  add_scaled(scratch.resampled[sides() - 1], gains_[1], sum[1]);
}

bool MixedVoice::add_to(StereoBlock& sum, VoiceScratch& scratch) {
  const auto silent = [this] { return gains_[0].rests_at_zero() && gains_[1].rests_at_zero(); };
  const auto waited = static_cast<int>(std::min<std::int64_t>(start_.wait, block_frames));
  start_.wait -= waited;
  if (waited < block_frames) {
    heard_ = true;
    move(-waited);
    if (!silent()) {
      render(waited, sum, scratch);
    }
    move(block_frames);
  }
  for (Ramp* const ramp : {&gains_[0], &gains_[1], &flow_}) {
    ramp->pass_block();
  }
  const std::int64_t first_needed = frame_ - SincKernel::most_taps / 2;
  if (start_.stream != nullptr) {
    start_.stream->move_on(first_needed);
  }
  return !(stopping_ && silent()) && (start_.route.loop || first_needed < start_.sound.frames());
}

}  // namespace helio::mixing
