// Plays on the sound device, for as long as there is one. Commands cross to the device's thread by
// a ring with one writer and one reader, and no lock, each with the frame at which it is due.
#pragma once

#include "helio/audio/outputs.hpp"
#include "helio/audio/tick_clock.hpp"
#include "helio/core/log.hpp"
#include "helio/platform/audio_device.hpp"

namespace helio {

struct DeviceOptions {
  int buffer_frames = BusLayout().buffer_frames;
  int extra_latency_frames = 0;  ///< What the speakers add, which the system does not tell.
  std::function<decltype(AudioDevice::open)> open = AudioDevice::open;
};

class DeviceOutput final : public AudioOutput {
 public:
  /// How often it looks for a device, or checks that it still has one.
  static constexpr int ticks_between_looks = 120;
  /// A device that has taken nothing for this long is told nothing more, until it does.
  static constexpr int ticks_to_stall = 30;
  /// After this long it is closed, and another looked for.
  static constexpr int ticks_to_give_up = 300;

  /// With no device it warns, once, and goes on.
  DeviceOutput(Log& log, DeviceOptions options);

  Wish begin_tick() override;
  Status play_tick(std::span<const OutputCommand> commands) override;
  [[nodiscard]] SoundReport report() const override;

 private:
  struct Timed {
    std::int64_t due = 0;
    MixerCommand command;
  };

  Status open();
  void close();
  [[nodiscard]] bool has_room_for_tick() const;
  /// Ends all voices at once, and those that are still in the ring before they are heard.
  void fall_silent();
  void fill(std::span<float> samples);

  Log& log_;
  DeviceOptions options_;
  TickClock clock_;
  std::int64_t due_ = 0;
  std::int64_t last_mixed_ = 0;
  int ticks_still_ = 0;
  std::uint64_t ticks_ = 0;
  bool silent_ = true;
  std::uint64_t late_ticks_ = 0;
  std::uint64_t closed_underruns_ = 0;

  std::vector<Timed> ring_ = std::vector<Timed>(8192);
  std::atomic<std::size_t> written_ = 0;
  std::atomic<std::size_t> urgent_ = 0;  ///< Commands before this one are due whatever they say.
  // The device's thread writes these.
  std::atomic<std::size_t> read_ = 0;
  std::atomic<std::int64_t> mixed_ = 0;
  std::atomic<std::uint64_t> stream_underruns_ = 0;
  Mixer mixer_;

  StreamFeeder feeder_;
  std::unique_ptr<AudioDevice> device_;  ///< Last, so that its thread stops first.
};

}  // namespace helio
