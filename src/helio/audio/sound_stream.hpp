// One voice's view of a compressed sound: a ring of about half a second, which one thread decodes
// into while the mixer's reads it, with no lock. Its frames are numbered as they are played, with a
// loop unrolled.
#pragma once

#include <atomic>
#include <memory>

#include "helio/audio/sound_data.hpp"
#include "helio/audio/sound_reader.hpp"

namespace helio {

class SoundStream {
 public:
  /// It decodes an eighth of a second from `first_frame`, so that the voice can start at once.
  static Result<std::unique_ptr<SoundStream>> open(const SoundData& sound, bool loop,
                                                   std::int64_t first_frame);
  SoundStream(SoundReader reader, const SoundData& sound, bool loop);

  /// For the thread that decodes: fills the ring. What cannot be decoded is silent.
  void fill() { decode(ring_frames_); }

  // For the mixer.
  /// Whether all before `end` is there.
  [[nodiscard]] bool reaches(std::int64_t end) const {
    return decoded_.load(std::memory_order_acquire) >= std::min(end, end_);
  }
  /// The samples from a frame that is there, to where the ring wraps.
  [[nodiscard]] std::span<const std::int16_t> from(std::int64_t frame) const {
    return std::span(ring_).subspan(frame % ring_frames_ * sound_.channels);
  }
  /// Nothing before `frame` is read again. If decoding has fallen behind that, it skips ahead.
  void move_on(std::int64_t frame) { wanted_.store(frame, std::memory_order_release); }

 private:
  static constexpr std::int64_t piece_frames = 2048;

  void decode(std::int64_t frames_ahead);
  /// Copies from the pass before, if the ring has that, so that a short loop needs no seeks.
  bool repeat(std::int64_t first, std::span<std::int16_t> samples);

  SoundReader reader_;
  SoundData sound_;
  bool loop_;
  std::int64_t end_;
  std::int64_t next_read_ = 0;       ///< What the reader gives without a seek.
  std::int64_t unbroken_since_ = 0;  ///< Where it last skipped to.
  std::int64_t ring_frames_;
  std::vector<std::int16_t> ring_;
  std::atomic<std::int64_t> decoded_ = 0;
  std::atomic<std::int64_t> wanted_ = 0;
};

}  // namespace helio
