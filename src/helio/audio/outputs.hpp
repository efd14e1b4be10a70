// Where sound goes: to the sound device, or to a WAV file. Each has a mixer of its own, and both
// get the same commands.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <vector>

#include "helio/audio/mixer.hpp"
#include "helio/platform/audio_device.hpp"
#include "helio/platform/files.hpp"

namespace helio {

struct OutputCommand {
  VoiceCommand command;
  /// For `Start`: what the sound points into. The output keeps it until its mixer is done with it.
  std::shared_ptr<const void> bytes;
};

class AudioOutput {
 public:
  AudioOutput() = default;
  AudioOutput(const AudioOutput&) = delete;
  AudioOutput& operator=(const AudioOutput&) = delete;
  virtual ~AudioOutput() = default;

  /// Takes one tick's commands. False means that it could not, and must be told everything anew.
  /// After an error it is not called again.
  virtual Result<bool> play_tick(std::span<const OutputCommand> commands) = 0;

  /// How many compressed sounds it has open.
  [[nodiscard]] std::size_t streams() const;

 protected:
  /// The command as a mixer takes it. One that starts a voice gets a loan.
  Result<VoiceCommand> for_mixer(const OutputCommand& given);
  void take_back_loans();

 private:
  /// What one voice of the mixer reads. It is made and freed by the ticks, never by the mixer.
  struct Loan {
    std::shared_ptr<const void> bytes;
    std::unique_ptr<SoundStream> stream;
    bool out = false;
    std::atomic<bool> ended = false;
  };

  static constexpr std::size_t usual_loans = 128;

  std::deque<Loan> loans_ = std::deque<Loan>(usual_loans);  ///< It grows without moving any.
};

/// 48 kHz, stereo, 16-bit, with exactly one tick of sound for each tick. The file is whole after
/// every tick.
class WavOutput final : public AudioOutput {
 public:
  explicit WavOutput(Path path) : path_(std::move(path)) {}

  /// Replaces the file. Call it before the first tick.
  Status open();
  Result<bool> play_tick(std::span<const OutputCommand> commands) override;

 private:
  Path path_;
  std::optional<OutputFile> file_;
  ByteWriter header_;
  Mixer mixer_;
};

/// Commands cross to the device's thread by a ring with one writer and one reader, and no lock.
class DeviceOutput final : public AudioOutput {
 public:
  static Result<std::unique_ptr<DeviceOutput>> open();

  Result<bool> play_tick(std::span<const OutputCommand> commands) override;

 private:
  void fill(std::span<float> samples);

  std::vector<VoiceCommand> ring_ = std::vector<VoiceCommand>(4096);
  std::atomic<std::size_t> written_ = 0;
  std::atomic<std::size_t> read_ = 0;
  Mixer mixer_;
  std::unique_ptr<AudioDevice> device_;  ///< Last, so that its thread stops first.
};

}  // namespace helio
