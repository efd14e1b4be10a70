#include "helio/audio/sound_stream.hpp"

#include <algorithm>

namespace helio {

Result<std::unique_ptr<SoundStream>> SoundStream::open(const SoundData& sound,
                                                       std::uint32_t first_frame) {
  SoundReader reader = HELIO_TRY(SoundReader::open(sound.compressed, sound.channels == 1));
  if (reader.channels() != sound.channels) {
    return fail("this is not a cooked sound");
  }
  auto stream = std::make_unique<SoundStream>(std::move(reader));
  stream->frame(first_frame > 0 ? first_frame - 1 : 0);  // Interpolation looks one frame back.
  return stream;
}

void SoundStream::turn_to(std::uint32_t number) {
  auto block = std::ranges::find(blocks_, number, &Block::number);
  if (block == blocks_.end()) {
    block = std::ranges::min_element(blocks_, {}, &Block::used);
    const auto samples = std::span(block->samples).first(block_frames * reader_.channels());
    const bool there = number == next_block_ || reader_.seek(std::uint64_t{number} * block_frames);
    const std::size_t frames = there ? reader_.read(samples) : 0;
    std::ranges::fill(samples.subspan(frames * reader_.channels()), std::int16_t{0});
    block->number = number;
    next_block_ = frames == block_frames ? number + 1 : no_block;
  }
  block->used = ++turns_;
  latest_ = block - blocks_.begin();
}

}  // namespace helio
