#include "helio/audio/sound_stream.hpp"

#include <algorithm>

#include "helio/audio/resampler.hpp"

namespace helio {

Result<std::unique_ptr<SoundStream>> SoundStream::open(const SoundData& sound, bool loop,
                                                       std::int64_t first_frame) {
  SoundReader reader = HELIO_TRY(SoundReader::open(sound.compressed, sound.channels == 1));
  if (reader.channels() != sound.channels) {
    return fail("this is not a cooked sound");
  }
  auto stream = std::make_unique<SoundStream>(std::move(reader), sound, loop);
  stream->move_on(first_frame - mixing::SincKernel::most_taps / 2);
  stream->decode(sound.sample_rate / 8 + piece_frames);
  return stream;
}

SoundStream::SoundStream(SoundReader reader, const SoundData& sound, bool loop)
    : reader_(std::move(reader)),
      sound_(sound),
      loop_(loop),
      end_(loop ? std::numeric_limits<std::int64_t>::max() : sound.frames()),
      // Enough for a tick and two blocks at the highest pitch.
      ring_frames_(sound.sample_rate / 2 + 2 * piece_frames),
      ring_(ring_frames_ * sound.channels) {}

void SoundStream::decode(std::int64_t frames_ahead) {
  const std::int64_t wanted = std::max<std::int64_t>(wanted_.load(std::memory_order_acquire), 0);
  std::int64_t first = decoded_.load(std::memory_order_relaxed);
  if (first < wanted) {
    first = unbroken_since_ = wanted;
  }
  while (first < end_ && first + piece_frames <= wanted + frames_ahead) {
    const auto [source, to_seam] = sound_.run_at(first, loop_);
    const std::int64_t slot = first % ring_frames_;
    const std::int64_t frames = std::min({piece_frames, to_seam, ring_frames_ - slot});
    const auto samples = std::span(ring_).subspan(slot * sound_.channels, frames * sound_.channels);
    if (!repeat(first, samples)) {
      const bool there = source == next_read_ || reader_.seek(source);
      const std::size_t read = there ? reader_.read(samples) : 0;
      std::ranges::fill(samples.subspan(read * sound_.channels), std::int16_t{0});
      next_read_ = std::cmp_equal(read, frames) ? source + frames : -1;
    }
    first += frames;
    decoded_.store(first, std::memory_order_release);
  }
}

bool SoundStream::repeat(std::int64_t first, std::span<std::int16_t> samples) {
  const auto [start, end] = sound_.loop();
  const std::int64_t pass_before = first - (end - start);
  if (!loop_ || end - start > ring_frames_ - piece_frames ||
      pass_before < std::max<std::int64_t>(start, unbroken_since_)) {
    return false;
  }
  for (std::size_t at = pass_before * sound_.channels; std::int16_t& sample : samples) {
    sample = ring_[at++ % ring_.size()];
  }
  return true;
}

}  // namespace helio
