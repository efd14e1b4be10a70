// One sound as the mixer plays it, a block at a time.
#pragma once

#include "helio/audio/resampler.hpp"
#include "helio/audio/sound_stream.hpp"
#include "helio/core/math.hpp"

namespace helio {

inline constexpr float least_pitch = 0.01F;
inline constexpr float most_pitch = 16;
/// A voice that is stopped, or joined in the middle, fades for 5 ms.
inline constexpr int stop_frames = mix_rate / 200;

/// What can change while a voice plays.
struct VoiceLevels {
  Vec2 gain{1};  ///< Left and right.
  float pitch = 1;

  bool operator==(const VoiceLevels&) const = default;
};

/// What cannot. To change it, one voice fades out while another joins at the same place.
struct VoiceRoute {
  std::int32_t bus = 0;
  bool loop = false;
  bool mono = false;  ///< Whether to blend the channels before the gains apply.

  bool operator==(const VoiceRoute&) const = default;
};

struct VoiceStart {
  SoundData sound;
  VoiceRoute route;
  double from_seconds = 0;  ///< With a loop unrolled.
  std::int64_t wait = 0;    ///< Frames of silence before it.
  int ease_frames = 0;      ///< How long its gain takes to rise. One that joins always takes some.
  bool keeps_time = false;  ///< Whether, if it comes late, it leaves out what it has missed.
  SoundStream* stream = nullptr;  ///< For a compressed sound: one of the voice's own.

  [[nodiscard]] std::int64_t first_frame() const {
    return static_cast<std::int64_t>(from_seconds * sound.sample_rate);
  }
  /// It is heard this much sooner: by waiting less, and then, if it keeps time, by skipping.
  void bring_forward(std::int64_t frames, float pitch) {
    const std::int64_t missed = keeps_time ? std::max<std::int64_t>(frames - wait, 0) : 0;
    wait = std::max<std::int64_t>(wait - frames, 0);
    from_seconds += static_cast<double>(missed) * pitch / mix_rate;
  }
};

namespace mixing {

/// What voices share, since they are mixed one after another.
struct VoiceScratch {
  static constexpr std::size_t most_frames =
      std::size_t{max_sample_rate / mix_rate * block_frames} *
          static_cast<std::size_t>(most_pitch) +
      SincKernel::most_taps;

  const Resampler& resampler = Resampler::shared();
  std::array<std::vector<float>, 2> source{std::vector<float>(most_frames),
                                           std::vector<float>(most_frames)};
  StereoBlock resampled{};
  std::uint64_t underruns = 0;  ///< How often a stream has run dry.
};

class MixedVoice {
 public:
  MixedVoice() = default;
  MixedVoice(const VoiceStart& start, const VoiceLevels& levels);

  /// The gains take a tick to get there.
  void change(const VoiceLevels& levels);
  void stop();
  [[nodiscard]] bool stopping() const { return stopping_; }
  /// Whether it is stopping, or has only the filter's tail left.
  [[nodiscard]] bool spent() const {
    return stopping_ || (!start_.route.loop && frame_ >= start_.sound.frames());
  }
  [[nodiscard]] std::int32_t bus() const { return start_.route.bus; }

  /// Returns whether it goes on.
  bool add_to(StereoBlock& sum, VoiceScratch& scratch);

 private:
  [[nodiscard]] std::size_t sides() const { return start_.route.mono ? 1 : start_.sound.channels; }
  void aim(Vec2 gain, int frames);
  void set_pitch(float pitch);
  void move(std::int64_t frames);
  /// Whether the stream has this block. It fades out in the last that it has, and in again after.
  bool follow_stream(std::int64_t end, VoiceScratch& scratch);
  void gather(std::int64_t first, std::int64_t count, VoiceScratch& scratch) const;
  void soften_edges(std::int64_t first, std::span<float> samples) const;
  void render(int silent_frames, StereoBlock& sum, VoiceScratch& scratch);

  VoiceStart start_;
  std::int64_t frame_ = 0;  ///< With a loop unrolled.
  std::uint32_t fraction_ = 0;
  std::int64_t step_ = 0;
  std::array<Ramp, 2> gains_;
  Ramp flow_{1};
  bool starved_ = false;
  bool heard_ = false;
  bool stopping_ = false;
};

}  // namespace mixing
}  // namespace helio
