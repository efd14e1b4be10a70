#include "helio/audio/stream_feeder.hpp"

namespace helio {

void StreamFeeder::add(SoundStream& stream) {
  const std::scoped_lock lock(mutex_);
  streams_.push_back(&stream);
  added_ = true;
  wake_.notify_one();
}

bool StreamFeeder::try_to_remove(const SoundStream& stream) {
  const std::scoped_lock lock(mutex_);
  if (filling_ == &stream) {
    return false;
  }
  std::erase(streams_, &stream);
  return true;
}

void StreamFeeder::run(const std::stop_token& stop) {
  // It looks by the clock, since the mixer could not wake it without a call into the system.
  constexpr std::chrono::milliseconds pause(15);
  std::unique_lock lock(mutex_);
  while (wake_.wait(lock, stop, [this] { return !streams_.empty(); }) && !stop.stop_requested()) {
    added_ = false;
    // NOLINTNEXTLINE(modernize-loop-convert): the list may change while a stream is filled.
    for (std::size_t next = 0; next < streams_.size(); ++next) {
      SoundStream* const stream = filling_ = streams_[next];
      lock.unlock();
      stream->fill();
      lock.lock();
    }
    filling_ = nullptr;
    wake_.wait_for(lock, stop, pause, [this] { return added_; });
  }
}

}  // namespace helio
