// Where sound goes: to a WAV file, or to the sound device. Each has a mixer of its own, and both
// get the same commands.
#pragma once

#include <deque>

#include "helio/audio/mixer.hpp"
#include "helio/audio/stream_feeder.hpp"
#include "helio/platform/files.hpp"

namespace helio {

struct OutputCommand {
  MixerCommand command;
  /// Of the sound or graph that it points to. The output keeps it until its mixer is done with it.
  std::shared_ptr<const void> owner;
};

/// How an output has fared.
struct SoundReport {
  bool playing = true;
  int buffer_frames = 0;
  int latency_frames = 0;  ///< From a tick to the ear.
  std::uint64_t device_underruns = 0;
  std::uint64_t stream_underruns = 0;
  std::uint64_t late_ticks = 0;  ///< Those that came after the mixer had passed their time.
};

class AudioOutput {
 public:
  /// What it wants to hear of a tick.
  enum class Wish : std::uint8_t { Nothing, Changes, Everything };

  AudioOutput() = default;
  AudioOutput(const AudioOutput&) = delete;
  AudioOutput& operator=(const AudioOutput&) = delete;
  virtual ~AudioOutput() = default;

  /// Is called in each tick, and then `play_tick` unless it wants nothing.
  virtual Wish begin_tick() { return Wish::Changes; }
  /// After an error it is not called again.
  virtual Status play_tick(std::span<const OutputCommand> commands) = 0;
  [[nodiscard]] virtual SoundReport report() const { return {}; }

  struct Unplayable {
    std::int64_t voice;
    std::string cause;
  };

  /// A voice of the last tick whose compressed sound did not open, and which is silent.
  std::optional<Unplayable> take_unplayable() { return std::exchange(unplayable_, {}); }
  /// How many compressed sounds it has open.
  [[nodiscard]] std::size_t streams() const;

 protected:
  /// The command as a mixer takes it. One that starts a voice or sets a graph gets a loan.
  MixerCommand for_mixer(const OutputCommand& given);
  /// `feeder` has the streams, unless it is null.
  void take_back_loans(StreamFeeder* feeder);
  void fill_streams();
  /// For an output that mixes on the thread of the ticks: one tick, as interleaved stereo.
  std::array<float, 2 * tick_frames> mix_tick(Mixer& mixer,
                                              std::span<const OutputCommand> commands);

 private:
  /// What the mixer reads. It is made and freed by the ticks, never by the mixer.
  struct Loan {
    std::shared_ptr<const void> owner;
    std::unique_ptr<SoundStream> stream;
    bool out = false;
    std::atomic<bool> ended = false;
  };

  static constexpr std::size_t usual_loans = 128;

  std::deque<Loan> loans_ = std::deque<Loan>(usual_loans);  ///< It grows without moving any.
  std::optional<Unplayable> unplayable_;
};

/// 48 kHz, stereo, 16-bit, with exactly one tick of sound for each tick. The file is whole after
/// every tick.
class WavOutput final : public AudioOutput {
 public:
  explicit WavOutput(Path path) : path_(std::move(path)) {}

  /// Replaces the file. Call it before the first tick.
  Status open();
  Status play_tick(std::span<const OutputCommand> commands) override;

 private:
  Path path_;
  std::optional<OutputFile> file_;
  ByteWriter header_;
  Mixer mixer_;
};

}  // namespace helio
