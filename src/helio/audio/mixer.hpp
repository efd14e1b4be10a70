// Adds up voices into stereo samples. It never locks or waits, and allocates only within the
// decoders of compressed sounds, so the sound device's thread can run it. Its output does not
// depend on how it is cut into buffers.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>

#include "helio/audio/sound_stream.hpp"
#include "helio/core/math.hpp"

namespace helio {

inline constexpr int mix_rate = 48'000;

/// What can change while a voice plays.
struct VoiceLevels {
  Vec2 gain{1};  ///< Left and right.
  float pitch = 1;
  bool loop = false;
  bool mono = false;  ///< Whether to blend the channels before the gains apply.

  bool operator==(const VoiceLevels&) const = default;
};

struct VoiceCommand {
  enum class Kind : std::uint8_t { Start, Change, Stop, StopAll };

  Kind kind = Kind::Start;
  std::int64_t voice = 0;
  VoiceLevels levels;
  // For `Start`:
  SoundData sound;
  double from_seconds = 0;
  SoundStream* stream = nullptr;  ///< For a compressed sound: one of the voice's own.
  /// The mixer sets it when it has read the sound and the stream for the last time. Without one,
  /// they must outlive the mixer.
  std::atomic<bool>* ended = nullptr;
};

class Mixer {
 public:
  /// With room for those that are fading out. A start beyond this is dropped.
  static constexpr std::size_t max_voices = 512;
  /// A change of gain, or a stop, takes 5 ms, so that it does not click.
  static constexpr int ramp_frames = mix_rate / 200;

  /// O(voices). A command for a voice that has ended does nothing.
  void apply(const VoiceCommand& command);
  /// Overwrites interleaved stereo samples, with full scale at 1. They are not clipped.
  void mix(std::span<float> samples);

  [[nodiscard]] std::size_t voices() const { return count_; }

 private:
  struct Voice {
    VoiceCommand start;
    std::uint64_t position = 0;  ///< In frames of the sound, with 32 bits of fraction.
    std::uint64_t step = 0;
    Vec2 gain{0};
    Vec2 gain_step{0};
    int ramp_left = 0;
    bool stopping = false;
    bool wrapped = false;
    std::uint32_t frames = 0;  ///< The sound's, as the next.
    LoopPoints loop;

    void aim(const VoiceLevels& levels);
    /// Returns whether it goes on.
    bool add_to(std::span<float> samples);
    [[nodiscard]] Vec2 frame(std::int64_t index) const;
  };

  void start(const VoiceCommand& command);

  std::array<Voice, max_voices> voices_{};
  std::size_t count_ = 0;
};

}  // namespace helio
