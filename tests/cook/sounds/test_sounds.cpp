#include "tests/cook/sounds/test_sounds.hpp"

#include <sndfile.h>

#include "helio/core/hash.hpp"
#include "helio/core/random.hpp"

namespace helio::testing {
namespace {

/// Of the page that has the byte at `inside`, by RFC 3533.
void mend_ogg_checksum(std::string& file, std::size_t inside) {
  const std::size_t start = file.rfind("OggS", inside);
  file.replace(start + 22, 4, 4, '\0');
  std::uint32_t sum = 0;
  for (const char byte : file.substr(start, file.find("OggS", inside) - start)) {
    sum ^= std::uint32_t{static_cast<std::uint8_t>(byte)} << 24;
    for (int bit = 0; bit < 8; ++bit) {
      sum = sum << 1 ^ (sum >> 31) * 0x04c11db7;
    }
  }
  file.replace(start + 22, 4, bytes_of({sum}));
}

}  // namespace

Samples chirps(std::size_t frames, int channels) {
  Random random{1};
  Samples samples;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    const auto time = static_cast<double>(frame) / 48'000;
    for (int channel = 0; channel < channels; ++channel) {
      const double level = 12'000 * std::sin((2000 + 900 * channel + 1500 * time) * time);
      samples.push_back(static_cast<std::int16_t>(level + random.between(-20, 20)));
    }
  }
  return samples;
}

std::string encoded(std::string_view extension, const Samples& samples, int channels,
                    const std::vector<std::string>& comments) {
  const std::map<std::string_view, int> formats = {
      {"wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16},
      {"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
      {"ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
      {"opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
      {"mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}};
  const Folder folder;
  SF_INFO info{.samplerate = 48'000, .channels = channels, .format = formats.at(extension)};
  SNDFILE* const file = sf_open((folder / "sound").c_str(), SFM_WRITE, &info);
  // libsndfile writes only the comments that it knows, so a title and a genre hold the places.
  const auto filler = [&](std::size_t index) {
    return std::string(comments[index].size() - 6, static_cast<char>('x' + index));
  };
  for (std::size_t index = 0; index < comments.size(); ++index) {
    sf_set_string(file, index == 0 ? SF_STR_TITLE : SF_STR_GENRE, filler(index).c_str());
  }
  EXPECT_EQ(sf_write_short(file, samples.data(), std::ssize(samples)), std::ssize(samples));
  sf_close(file);
  std::string bytes = folder.read("sound");
  for (std::size_t index = 0; index < comments.size(); ++index) {
    const std::size_t at = bytes.find("=" + filler(index)) - 5;
    bytes.replace(at, comments[index].size(), comments[index]);
    if (extension != "flac") {
      mend_ogg_checksum(bytes, at);
    }
  }
  return bytes;
}

SoundData cook_sound(TestProject& project, std::string_view path, std::string_view settings) {
  project.write(
      text("{}.meta", path),
      text(R"({{"format": "helio.meta", "version": 1, "guid": "{}", "settings": {{{}}}}})",
           to_hex(derive_guid(path).value), settings));
  project.cook();
  return must(decode_sound(project.cooked(path)));
}

int largest_error_after_jumps(TestProject& project, std::string_view path) {
  const Samples whole(std::from_range, cook_sound(project, path, R"("compress": "never")").samples);
  const SoundData sound = cook_sound(project, path, R"("compress": "always")");
  EXPECT_EQ(sound.frames() * sound.channels, whole.size()) << path;
  const auto stream = must(SoundStream::open(sound, true, 0));
  Random random{1};
  int largest = 0;
  for (int jump = 0; jump < 60; ++jump) {
    const float place = jump == 0 ? 1 : random.between(0, 1);
    const auto first = static_cast<std::uint32_t>(place * static_cast<float>(sound.frames() - 500));
    // Each time in a later pass of the loop, since a stream only goes forwards.
    const std::int64_t pass =
        (jump + 1) * (mix_rate / sound.frames() + 2) * std::int64_t{sound.frames()};
    stream->move_on(pass + first);
    stream->fill();
    for (std::uint32_t frame = first; frame < first + 500; ++frame) {
      largest = std::max(largest,
                         std::abs(stream->from(pass + frame)[0] - whole[frame * sound.channels]));
    }
  }
  return largest;
}

std::vector<float> played(VoiceStart start, float pitch, std::size_t frames) {
  const auto stream =
      start.sound.compressed.empty()
          ? nullptr
          : must(SoundStream::open(start.sound, start.route.loop, start.first_frame()));
  start.stream = stream.get();
  Mixer mixer;
  mixer.apply({.levels = {.pitch = pitch}, .start = start});
  std::vector<float> samples(2 * frames);
  mixer.mix(samples, [&] {
    if (stream) {
      stream->fill();
    }
  });
  for (float& sample : samples) {
    sample *= 32'768;
  }
  return samples;
}

float largest_difference(std::span<const float> one, std::span<const float> other) {
  EXPECT_EQ(one.size(), other.size());
  float largest = 0;
  for (std::size_t at = 0; at < std::min(one.size(), other.size()); ++at) {
    largest = std::max(largest, std::abs(one[at] - other[at]));
  }
  return largest;
}

}  // namespace helio::testing
