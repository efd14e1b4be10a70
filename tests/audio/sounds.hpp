// Signals, and ways to play and measure them.
#pragma once

#include "helio/audio/audio.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {

using Samples = std::vector<std::int16_t>;
/// Interleaved stereo, with full scale at 1.
using Mix = std::vector<float>;

/// At half of full scale.
Samples tone(double hertz, std::uint32_t rate, std::size_t frames);
Samples noise(std::size_t frames, std::uint64_t seed, float peak = 8000);
/// A file of 16-bit mono at 48 kHz, which a stream can decode.
std::string mono_wav(const Samples& samples);
/// The rest of a mixer file after its version.
Result<BusLayout> layout_of(std::string_view members);

Mix mixed(Mixer& mixer, std::size_t frames, std::size_t buffer = tick_frames);
Mix mixed(const MixerCommand& start, std::size_t frames, std::size_t buffer = tick_frames);

struct Fit {
  double amplitude;
  double rest;  ///< The amplitude of a tone with the power of all else.
};

/// Of the left side, which must hold whole periods.
Fit fit_tone(std::span<const float> mix, double hertz);
/// Between two frames in a row.
float largest_step(std::span<const float> mix);

/// A world that is heard through a WAV file.
struct Sounds : ::testing::Test, TestWorld {
  /// `mixer` is as for `layout_of`; with none, the project has no such file.
  explicit Sounds(std::string_view mixer = {});

  std::vector<std::unique_ptr<AudioOutput>> to_file();
  Guid add_sound(const SoundData& sound);
  Guid add_sound(const Samples& samples, std::uint32_t channels = 1) {
    return add_sound({mix_rate, channels, samples});
  }
  BusLevels& bus(std::string_view name) {
    return audio.buses().levels()[must(audio.buses().layout().find(name))];
  }
  Samples heard();
  /// From this tick on.
  Mix heard_from(std::size_t tick);
  Vec3 last_heard();

  Folder folder;
  AudioOutput* output = nullptr;
  Audio& audio = add_module<Audio>(to_file());
  int sounds_added = 0;
};

}  // namespace helio::testing
