// A thread that keeps streams full, so that neither the sound device's thread nor a long frame
// holds up decoding.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "helio/audio/sound_stream.hpp"

namespace helio {

class StreamFeeder {
 public:
  /// The stream must last until it is removed, or the feeder is gone.
  void add(SoundStream& stream);
  /// False if it is being filled just now; it never waits for that.
  bool try_to_remove(const SoundStream& stream);

 private:
  void run(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<SoundStream*> streams_;
  SoundStream* filling_ = nullptr;
  bool added_ = false;
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

}  // namespace helio
