#include <algorithm>

#include "helio/audio/sound_reader.hpp"
#include "helio/cook/importer.hpp"
#include "helio/cook/sounds/flac_encoder.hpp"
#include "helio/cook/sounds/loop_points.hpp"

namespace helio::cooking {
namespace {

constexpr std::uint64_t longest_plain_seconds = 10;
constexpr int faintest_click = 128;  // 48 dB below full scale.

enum class SoundCompression : std::uint8_t { Auto, Always, Never };

void describe(Description<SoundCompression>& type) {
  type.choices({"auto", "always", "never"});
}

struct SoundSettings {
  bool mono = false;
  SoundCompression compress = SoundCompression::Auto;
  std::optional<std::int32_t> loop_start;
  std::optional<std::int32_t> loop_end;
  std::int32_t voice_limit = 0;
  bool declick = true;
};

void describe(Description<SoundSettings>& type) {
  type.field("mono", &SoundSettings::mono, "Averages the left and the right into one.")
      .field("compress", &SoundSettings::compress,
             "Whether it is decoded as it plays. With `auto`, a sound of over ten seconds is.")
      .field("loop_start", &SoundSettings::loop_start,
             "The frame that a loop goes back to, in place of what the file says.", {.min = 0})
      .field("loop_end", &SoundSettings::loop_end,
             "The first frame after the loop, in place of what the file says.", {.min = 1})
      .field("voice_limit", &SoundSettings::voice_limit,
             "How many voices may play it at once; 0 for any number.", {.min = 0})
      .field("declick", &SoundSettings::declick,
             "Whether a start or an end that is not silent is faded, for 2 ms.");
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

struct DecodedSound {
  SoundHeader header;
  std::uint32_t channels = 0;
  std::uint32_t frames = 0;
  std::vector<std::int16_t> samples;  ///< Empty if they were not wanted.
  bool cut_start = false;
  bool cut_end = false;
};

/// Reads all of the file, so that damage shows now and not in play. `wanted(header, frames)` says
/// whether the samples of a sound of that length are to be kept.
Result<DecodedSound> decode_whole(ByteSpan file, bool mono, auto wanted) {
  HELIO_TRY(check_riff_length(without_id3_tags(file)));
  SoundReader reader = HELIO_TRY(SoundReader::open(file, mono));
  DecodedSound sound{reader.header(), reader.channels()};
  const std::uint64_t promised = sound.header.frames_exact ? sound.header.frames : 0;
  std::vector<std::int16_t> piece(4096 * sound.channels);
  for (std::size_t frames = 1; frames > 0;) {
    if (std::max<std::uint64_t>(promised, sound.frames) > max_sound_samples / sound.channels) {
      return fail("the sound is over the limit of {} samples", max_sound_samples);
    }
    frames = reader.read(piece);
    HELIO_TRY(reader.status());
    if (frames > 0) {
      const auto is_loud = [&](std::size_t frame) {
        return std::ranges::any_of(std::span(piece).subspan(frame * sound.channels, sound.channels),
                                   [](int sample) { return std::abs(sample) > faintest_click; });
      };
      sound.cut_start |= sound.frames == 0 && is_loud(0);
      sound.cut_end = is_loud(frames - 1);
    }
    sound.frames += static_cast<std::uint32_t>(frames);
    if (wanted(sound.header, sound.frames)) {
      sound.samples.append_range(std::span(piece).first(frames * sound.channels));
    } else {
      sound.samples.clear();
    }
  }
  if (sound.frames < promised) {
    return fail("the sound is cut short: it has {} of its {} frames", sound.frames, promised);
  }
  if (sound.frames == 0) {
    return fail("the sound has no samples, or is cut short");
  }
  return sound;
}

/// None if the file names no loop. Tools disagree on whether a loop's end is part of it, so one
/// that is a frame too late is taken to be the sound's.
Result<std::optional<LoopPoints>> loop_of_file(ByteSpan file, std::uint32_t frames) {
  const WrittenLoop written = HELIO_TRY(read_written_loop(file));
  if (!written.start && !written.end) {
    return std::nullopt;
  }
  const std::uint64_t start = written.start.value_or(0);
  const std::uint64_t end = written.end.value_or(frames);
  if (start >= std::min<std::uint64_t>(end, frames) || end > frames + 1) {
    return fail("its loop from frame {} to {} does not fit its {} frames", start, end, frames);
  }
  return LoopPoints{static_cast<std::uint32_t>(start),
                    std::min(static_cast<std::uint32_t>(end), frames)};
}

Result<LoopPoints> choose_loop(Import& import, std::uint32_t frames) {
  const auto& settings = import.settings<SoundSettings>();
  const Result<std::optional<LoopPoints>> written = loop_of_file(import.source(), frames);
  if (!written && !(settings.loop_start && settings.loop_end)) {
    import.warn({}, written.error().message + "; the file's loop points are not used");
  }
  LoopPoints loop = written.value_or(std::nullopt).value_or(LoopPoints{0, frames});
  loop.start = settings.loop_start.value_or(loop.start);
  loop.end = settings.loop_end.value_or(loop.end);
  if (loop.start >= loop.end || loop.end > frames) {
    return fail(
        "loop_start and loop_end in its sidecar make a loop from frame {} to {}, which "
        "does not fit its {} frames",
        loop.start, loop.end, frames);
  }
  return loop;
}

Status import_sound(Import& import) {
  const auto& settings = import.settings<SoundSettings>();
  const auto compresses = [&](const SoundHeader& header, std::uint64_t frames) {
    return settings.compress == SoundCompression::Always ||
           (settings.compress == SoundCompression::Auto &&
            frames > longest_plain_seconds * header.sample_rate);
  };
  const DecodedSound decoded = HELIO_TRY(decode_whole(
      import.source(), settings.mono, [&](const SoundHeader& header, std::uint64_t frames) {
        return !header.compressed() || !compresses(header, frames);
      }));
  const SoundHeader& header = decoded.header;
  if (header.channels > 1 && decoded.channels == 1 && !settings.mono) {
    import.warn({}, text("its {} channels are averaged into one", header.channels));
  }
  if (header.chained) {
    import.warn({}, "it is a chain of Ogg streams, and only the first is used; encode it as one");
  }
  SoundData sound{header.sample_rate, decoded.channels, decoded.samples,
                  HELIO_TRY(choose_loop(import, decoded.frames))};
  sound.voice_limit = settings.voice_limit;
  sound.cut_start = settings.declick && decoded.cut_start;
  sound.cut_end = settings.declick && decoded.cut_end;
  Bytes flac;
  if (compresses(header, decoded.frames)) {
    flac = header.compressed() ? Bytes() : encode_flac(sound);
    sound.compressed = header.compressed() ? import.source() : flac;
    sound.compressed_frames = decoded.frames;
    sound.samples = {};
  }
  return import.emit({}, asset_type::sound, encode_sound(sound));
}

Result<Value> inspect_sound(const Inspection& inspection) {
  const DecodedSound sound = HELIO_TRY(decode_whole(
      inspection.source, false, [](const SoundHeader&, std::uint64_t) { return false; }));
  const std::optional<LoopPoints> loop =
      loop_of_file(inspection.source, sound.frames).value_or(std::nullopt);
  return Value::Object{{"format", sound.header.format},
                       {"sample_rate", sound.header.sample_rate},
                       {"channels", sound.header.channels},
                       {"frames", sound.frames},
                       {"seconds", static_cast<double>(sound.frames) / sound.header.sample_rate},
                       {"loop_start", loop ? Value(loop->start) : Value()},
                       {"loop_end", loop ? Value(loop->end) : Value()}};
}

/// The source; and the samples in a vector that has grown, encoded, and in their cooked file.
std::uint64_t sound_memory(ByteSpan source) {
  const Result<SoundReader> reader = SoundReader::open(source, false);
  const std::uint64_t frames =
      reader ? std::min<std::uint64_t>(reader->header().frames, max_sound_samples) : 0;
  const std::uint64_t plain = reader ? frames * reader->channels() * sizeof(std::int16_t) : 0;
  return source.size() + 4 * std::max<std::uint64_t>(plain, source.size());
}

}  // namespace

Importer sound_importer() {
  return {.type = asset_type::sound,
          .matches = {".wav", ".ogg", ".opus", ".flac", ".mp3"},
          .version = text("4 {}", SoundReader::version()),
          .settings = &type_of<SoundSettings>(),
          .run = import_sound,
          .inspect = inspect_sound,
          .memory = sound_memory};
}

}  // namespace helio::cooking
