// A voice as the simulation knows it: counted in ticks, and saved with the rest of its state.
#pragma once

#include "helio/audio/components.hpp"
#include "helio/audio/mixed_voice.hpp"

namespace helio {

/// Takes a number to a target in equal steps, one a tick.
struct Glide {
  float target = 0;
  std::int32_t ticks = 0;

  /// Takes at least this tick.
  static Glide to(float target, float seconds);
  void step(float& value);
};

/// Where sound is heard.
struct Ear {
  Pose pose;
  Vec3 velocity{0};
};

/// Over the last tick. A move that is faster than half the speed of sound is taken for a jump.
Vec3 velocity_between(Vec3 before, Vec3 now);

struct PlayingVoice {
  enum class Role : std::uint8_t { Loose, OfSource, Music };

  std::int64_t id = 0;
  Guid sound;
  PlayOptions options;  ///< With `position` kept at the node `at`. None if it is not spatial.
  Role role = Role::Loose;
  std::int32_t bus = 0;
  std::int64_t wait = 0;  ///< Frames of the mix before it starts.
  bool begun = false;     ///< Whether any of it has been played.
  double seconds = 0;     ///< How far into the sound it is.
  double duration = 0;
  double loop_start = 0;  ///< In seconds, as the next.
  double loop_end = 0;

  float presence = 1;  ///< From 0 to 1, through a fade.
  bool leaving = false;
  Glide presence_glide;
  Glide volume_glide;
  Glide pitch_glide;

  std::optional<Vec3> last_position;
  Vec3 facing{0, 0, -1};
  float doppler_shift = 1;

  /// When voices run out, the lowest gives way. Music outranks all else.
  static std::int32_t rank_of(Role role, const PlayOptions& options) {
    return role == Role::Music ? std::numeric_limits<std::int32_t>::max() : options.priority;
  }
  /// Takes the sound's length and loop.
  void measure(const SoundData& data);
  void stand_at(const Affine& node);
  /// It ends after this long, at the latest.
  void fade_out(float fade);
  /// Takes fades and motion to what they are at the end of this tick.
  void begin_tick(const Ear& ear);
  [[nodiscard]] VoiceLevels levels(const Pose& ear) const;
  [[nodiscard]] VoiceRoute route() const {
    return {bus, options.loop, options.position.has_value()};
  }
  /// Takes `seconds` past this tick.
  void end_tick();
  [[nodiscard]] bool played_out() const;
  [[nodiscard]] bool faded_out() const { return leaving && presence == 0; }

 private:
  [[nodiscard]] float pitch() const;
  void wrap();
};

void describe(Description<Glide>& type);
void describe(Description<PlayingVoice::Role>& type);
void describe(Description<PlayingVoice>& type);

}  // namespace helio
