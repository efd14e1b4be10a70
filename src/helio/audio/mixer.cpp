#include "helio/audio/mixer.hpp"

#include <algorithm>

namespace helio {
namespace {

constexpr double one_frame = 0x1p32;

/// The Catmull-Rom cubic through four samples, between the middle two.
Vec2 cubic(Vec2 a, Vec2 b, Vec2 c, Vec2 d, float t) {
  return b + 0.5F * t *
                 (c - a + t * (2.0F * a - 5.0F * b + 4.0F * c - d + t * (3.0F * (b - c) + d - a)));
}

void mark_ended(const VoiceCommand& start) {
  if (start.ended != nullptr) {
    start.ended->store(true, std::memory_order_release);
  }
}

}  // namespace

void Mixer::apply(const VoiceCommand& command) {
  using enum VoiceCommand::Kind;
  if (command.kind == Start) {
    start(command);
    return;
  }
  for (Voice& voice : std::span(voices_).first(count_)) {
    if (voice.stopping || (command.kind != StopAll && voice.start.voice != command.voice)) {
      continue;
    }
    voice.stopping = command.kind != Change;
    VoiceLevels silent = voice.start.levels;
    silent.gain = Vec2(0);
    voice.aim(voice.stopping ? silent : command.levels);
  }
}

void Mixer::start(const VoiceCommand& command) {
  if (count_ == max_voices) {
    mark_ended(command);
    return;
  }
  Voice& voice = voices_[count_++] = {
      .start = command, .frames = command.sound.frames(), .loop = command.sound.loop()};
  voice.position =
      static_cast<std::uint64_t>(command.from_seconds * command.sound.sample_rate * one_frame);
  // A sound has its own attack, but one that is joined in the middle must fade in.
  voice.gain = command.from_seconds == 0 ? command.levels.gain : Vec2(0);
  voice.aim(command.levels);
}

void Mixer::mix(std::span<float> samples) {
  std::ranges::fill(samples, 0.0F);
  std::size_t kept = 0;  // In order, because the sum of floats depends on it.
  for (Voice& voice : std::span(voices_).first(count_)) {
    if (voice.add_to(samples)) {
      voices_[kept++] = voice;
    } else {
      mark_ended(voice.start);
    }
  }
  count_ = kept;
}

void Mixer::Voice::aim(const VoiceLevels& levels) {
  start.levels = levels;
  step = static_cast<std::uint64_t>(static_cast<double>(levels.pitch) * start.sound.sample_rate /
                                    mix_rate * one_frame);
  gain_step = (levels.gain - gain) / static_cast<float>(ramp_frames);
  ramp_left = ramp_frames;
}

Vec2 Mixer::Voice::frame(std::int64_t index) const {
  const SoundData& sound = start.sound;
  if (index < loop.start || index >= loop.end) [[unlikely]] {
    const std::int64_t length = loop.end - loop.start;
    if (index < loop.start ? wrapped : start.levels.loop) {
      index = loop.start + (index - loop.start + length) % length;
    } else if (index < 0 || index >= frames) {
      return Vec2(0);
    }
  }
  const std::int16_t* const first = start.stream != nullptr
                                        ? start.stream->frame(static_cast<std::uint32_t>(index))
                                        : &sound.samples[index * sound.channels];
  const Vec2 value = Vec2(first[0], first[sound.channels - 1]) * (1.0F / 32768);
  return start.levels.mono ? Vec2((value.x + value.y) / 2) : value;
}

bool Mixer::Voice::add_to(std::span<float> samples) {
  const std::uint64_t end = std::uint64_t{frames} << 32;
  const std::uint64_t loop_start = std::uint64_t{loop.start} << 32;
  const std::uint64_t loop_end = std::uint64_t{loop.end} << 32;
  for (std::size_t at = 0; at + 1 < samples.size(); at += 2) {
    if (position >= loop_end && start.levels.loop) {
      position = loop_start + (position - loop_start) % (loop_end - loop_start);
      wrapped = true;
    }
    if (position >= end || (stopping && ramp_left == 0)) {
      return false;
    }
    if (ramp_left > 0) {
      gain = --ramp_left == 0 ? start.levels.gain : gain + gain_step;
    }
    const auto whole = static_cast<std::int64_t>(position >> 32);
    const auto fraction = static_cast<float>(static_cast<std::uint32_t>(position) / one_frame);
    // In this order, so that a stream is read forwards.
    const std::array taps = {frame(whole - 1), frame(whole), frame(whole + 1), frame(whole + 2)};
    const Vec2 value = gain * cubic(taps[0], taps[1], taps[2], taps[3], fraction);
    samples[at] += value.x;
    samples[at + 1] += value.y;
    position += step;
  }
  return true;
}

}  // namespace helio
