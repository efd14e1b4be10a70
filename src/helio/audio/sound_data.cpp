#include "helio/audio/sound_data.hpp"

namespace helio {
namespace {

constexpr std::string_view magic = "helio.sound 3";

bool is_playable(const SoundData& sound) {
  return sound.sample_rate != 0 && sound.sample_rate <= max_sample_rate &&
         (sound.channels == 1 || sound.channels == 2) &&
         sound.samples.empty() != sound.compressed.empty() &&
         sound.samples.size() <= max_sound_samples && sound.frames() <= max_sound_samples &&
         sound.loop().start < sound.loop().end && sound.loop().end <= sound.frames();
}

}  // namespace

Bytes encode_sound(const SoundData& sound) {
  ByteWriter out;
  out.write_text(magic);
  out.write(sound.sample_rate);
  out.write(sound.channels);
  out.write_array(sound.samples);
  out.write(sound.loop());
  out.write_bytes(sound.compressed);
  out.write(sound.compressed_frames);
  out.write(sound.voice_limit);
  out.write<std::uint8_t>(sound.cut_start ? 1 : 0);
  out.write<std::uint8_t>(sound.cut_end ? 1 : 0);
  return out.take();
}

Result<SoundData> decode_sound(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == magic;
  const SoundData sound{in.read<std::uint32_t>(),
                        in.read<std::uint32_t>(),
                        in.read_array<std::int16_t>(),
                        in.read<LoopPoints>(),
                        in.read_bytes(),
                        in.read<std::uint32_t>(),
                        in.read<std::uint32_t>(),
                        in.read<std::uint8_t>() != 0,
                        in.read<std::uint8_t>() != 0};
  if (!recognised || !in.finished() || !is_playable(sound)) {
    return fail("this is not a cooked sound");
  }
  return sound;
}

}  // namespace helio
