// The system's sound output.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "helio/core/error.hpp"

namespace helio {

class AudioDevice {
 public:
  /// Fills interleaved stereo samples. It runs on the device's own thread, so it must not wait.
  using Fill = std::function<void(std::span<float> samples)>;

  /// The default device, which is followed when the user chooses another. It starts playing at
  /// once, and never calls `fill` after it is destroyed. `buffer_frames` is a wish.
  static Result<std::unique_ptr<AudioDevice>> open(int sample_rate, int buffer_frames, Fill fill);
  AudioDevice() = default;
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  virtual ~AudioDevice() = default;

  /// What it asks for at a time, at the rate that it was opened with.
  [[nodiscard]] virtual int buffer_frames() const = 0;
  /// How often it has gone without samples.
  [[nodiscard]] virtual std::uint64_t underruns() const = 0;
  /// Whether the system has no device left to play on.
  [[nodiscard]] virtual bool lost() const = 0;
};

}  // namespace helio
