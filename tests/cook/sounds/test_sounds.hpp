// Sound files that libsndfile's encoders write, and cooked sounds as the mixer plays them.
#pragma once

#include "helio/audio/mixer.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {

using Samples = std::vector<std::int16_t>;

/// A chirp of its own in each channel, with a little noise, so that no two places sound alike.
Samples chirps(std::size_t frames, int channels);

/// At 48 kHz. `extension` is "wav", "flac", "ogg", "opus" or "mp3". An Ogg or FLAC file gets up to
/// two `comments`, such as "LOOPSTART=1".
std::string encoded(std::string_view extension, const Samples& samples, int channels,
                    const std::vector<std::string>& comments = {});

/// Cooks the project with these settings, which are JSON members, for the file at `path`.
SoundData cook_sound(TestProject& project, std::string_view path, std::string_view settings = {});

/// Between the sound as it is decoded from its start, and at random places while it is compressed.
int largest_error_after_jumps(TestProject& project, std::string_view path);

/// Stereo frames of one voice, in steps of a 16-bit sample.
std::vector<float> played(VoiceStart start, float pitch, std::size_t frames);
float largest_difference(std::span<const float> one, std::span<const float> other);

}  // namespace helio::testing
