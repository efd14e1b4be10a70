#include <algorithm>
#include <cmath>
#include <cstdio>
#include <mutex>

#include <sndfile.h>

#include "helio/audio/sound_data.hpp"
#include "helio/cook/importer.hpp"

namespace helio::cooking {
namespace {

/// 512 MiB once cooked: 46 minutes of stereo at 48 kHz.
constexpr sf_count_t max_samples = sf_count_t{1} << 28;

struct SoundSettings {
  bool mono = false;
};

void describe(Description<SoundSettings>& type) {
  type.field("mono", &SoundSettings::mono, "Averages the channels into one.");
}

/// The source's bytes, as libsndfile reads a file.
struct MemoryFile {
  ByteSpan bytes;
  sf_count_t position = 0;

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).position; }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : size(self);
    sf_count_t to = 0;
    return __builtin_add_overflow(from, offset, &to) || to < 0 ? -1 : of(self).position = to;
  }

  static sf_count_t read(void* to, sf_count_t wanted, void* self) {
    const sf_count_t count = std::min(wanted, size(self) - tell(self));
    if (count <= 0) {
      return 0;
    }
    std::memcpy(to, &of(self).bytes[tell(self)], count);
    of(self).position += count;
    return count;
  }
};

using SoundFile = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

Result<SoundFile> open_sound(MemoryFile& memory, SF_INFO& info) {
  // libsndfile keeps the reason why a file did not open in a global of its own.
  static std::mutex opening;
  const std::scoped_lock lock(opening);
  SF_VIRTUAL_IO io{MemoryFile::size, MemoryFile::seek, MemoryFile::read, nullptr, MemoryFile::tell};
  SoundFile file(sf_open_virtual(&io, SFM_READ, &info, &memory), sf_close);
  if (!file) {
    return fail("this is not a sound that can be read: {}", sf_strerror(nullptr));
  }
  return file;
}

std::int16_t to_sample(float level) {
  return static_cast<std::int16_t>(
      std::isnan(level) ? 0 : std::nearbyint(std::clamp(level * 32768, -32768.0F, 32767.0F)));
}

/// `averaged` is how many of the file's channels make one sample.
Result<std::vector<std::int16_t>> read_samples(SNDFILE* file, int channels, int averaged) {
  constexpr sf_count_t block_frames = 4096;
  std::vector<float> block(block_frames * channels);
  std::vector<std::int16_t> samples;
  for (sf_count_t frames = 0; (frames = sf_readf_float(file, block.data(), block_frames)) > 0;) {
    for (sf_count_t first = 0; first < frames * channels; first += averaged) {
      const float sum =
          std::ranges::fold_left(std::span(block).subspan(first, averaged), 0.0F, std::plus());
      samples.push_back(to_sample(sum / static_cast<float>(averaged)));
    }
    if (std::ssize(samples) > max_samples) {
      return fail("the sound is over the limit of {} samples", max_samples);
    }
  }
  if (sf_error(file) != SF_ERR_NO_ERROR) {
    return fail("the sound is damaged: {}", sf_strerror(file));
  }
  return samples;
}

/// libsndfile reads what there is of a WAV file, and does not say that the rest is missing.
Status check_riff_length(ByteSpan file) {
  constexpr std::uint32_t unknown = 0x7fff0000;  // Programs that write to a pipe give this or more.
  ByteReader in(file);
  const bool riff = as_text(in.take(4)) == "RIFF";
  if (const auto length = in.read<std::uint32_t>();
      riff && length > file.size() && length < unknown) {
    return fail("the sound is cut short: it has {} of its {} bytes", file.size(), length + 8);
  }
  return {};
}

Status import_sound(Import& import) {
  HELIO_TRY(check_riff_length(import.source()));
  MemoryFile memory{import.source()};
  SF_INFO info{};
  const SoundFile file = HELIO_TRY(open_sound(memory, info));
  if (info.samplerate < 1 || std::cmp_greater(info.samplerate, max_sample_rate)) {
    return fail("its sample rate is {} Hz, and must be from 1 to {}", info.samplerate,
                max_sample_rate);
  }
  const bool mono = import.settings<SoundSettings>().mono;
  const int channels = info.channels == 2 && !mono ? 2 : 1;
  if (info.channels > 2 && !mono) {
    import.warn({}, text("its {} channels are averaged into one", info.channels));
  }
  // An MP3's length is an estimate, and a stream may not give one.
  const bool length_known =
      (info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG && info.frames != SF_COUNT_MAX;
  if (length_known && info.frames > max_samples / channels) {
    return fail("the sound is over the limit of {} samples", max_samples);
  }
  const std::vector<std::int16_t> samples =
      HELIO_TRY(read_samples(file.get(), info.channels, info.channels / channels));
  const SoundData sound{static_cast<std::uint32_t>(info.samplerate),
                        static_cast<std::uint32_t>(channels), samples};
  if (length_known && std::cmp_less(sound.frames(), info.frames)) {
    return fail("the sound is cut short: it has {} of its {} frames", sound.frames(), info.frames);
  }
  if (samples.empty()) {
    return fail("the sound has no samples, or is cut short");
  }
  return import.emit({}, asset_type::sound, encode_sound(sound));
}

}  // namespace

Importer sound_importer() {
  return {.type = asset_type::sound,
          .matches = {".wav", ".ogg", ".opus", ".flac", ".mp3"},
          .version = text("1 {}", sf_version_string()),
          .settings = &type_of<SoundSettings>(),
          .run = import_sound};
}

}  // namespace helio::cooking
