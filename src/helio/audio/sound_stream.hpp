// One voice's view of a compressed sound. It decodes the blocks that the voice comes to, and holds
// only the last few.
#pragma once

#include <array>
#include <memory>

#include "helio/audio/sound_data.hpp"
#include "helio/audio/sound_reader.hpp"

namespace helio {

class SoundStream {
 public:
  static constexpr std::uint32_t block_frames = 2048;

  /// It decodes the block that has `first_frame`, so that the mixer need not.
  static Result<std::unique_ptr<SoundStream>> open(const SoundData& sound,
                                                   std::uint32_t first_frame);
  explicit SoundStream(SoundReader reader) : reader_(std::move(reader)) {}

  /// The samples of one frame, until the next call. What cannot be decoded is silent.
  const std::int16_t* frame(std::uint32_t index) {
    if (blocks_[latest_].number != index / block_frames) [[unlikely]] {
      turn_to(index / block_frames);
    }
    return &blocks_[latest_].samples[std::size_t{index % block_frames} * reader_.channels()];
  }

 private:
  static constexpr std::uint32_t no_block = 0xffffffff;

  struct Block {
    std::uint32_t number = no_block;
    std::uint64_t used = 0;
    std::array<std::int16_t, 2 * block_frames> samples{};
  };

  void turn_to(std::uint32_t number);

  SoundReader reader_;
  std::uint32_t next_block_ = 0;  ///< What the reader gives without a seek.
  /// At a loop's seam, the four frames that are interpolated can be in as many blocks.
  std::array<Block, 4> blocks_;
  std::size_t latest_ = 0;
  std::uint64_t turns_ = 0;
};

}  // namespace helio
