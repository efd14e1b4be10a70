// Keeps one output in step with the simulation: it remembers what the output has been told, and
// sends what differs. So a restore, a reload and a device that comes back all take the same path.
#pragma once

#include "helio/audio/buses.hpp"
#include "helio/audio/outputs.hpp"
#include "helio/audio/playing_voice.hpp"

namespace helio {

struct LoadedSound {
  SoundData data;
  std::shared_ptr<const CookedBytes> bytes;
};

/// None, and one fault, if it cannot be read.
std::optional<LoadedSound> load_sound(AssetStore& assets, Guid sound);

class OutputFeed {
 public:
  explicit OutputFeed(std::unique_ptr<AudioOutput> output);

  /// `voices` are by number. After an error it must not be called again.
  Status tell(std::span<const PlayingVoice> voices, const Buses& buses, const Pose& ear,
              AssetStore& assets);

  /// All voices start again, from where the simulation has them.
  void start_again() { lost_ = true; }
  /// This one does.
  void start_again(std::int64_t voice);
  /// The voice is left to play its last samples.
  void let_go(std::int64_t voice);

  [[nodiscard]] SoundReport report() const { return output_->report(); }

 private:
  struct Told {
    std::int64_t voice = 0;
    VoiceLevels levels;
    VoiceRoute route;
    bool outdated = false;
  };

  void tell_buses(const Buses& buses);
  void start(const PlayingVoice& voice, const Told& told, AssetStore& assets);

  std::unique_ptr<AudioOutput> output_;
  bool lost_ = false;
  std::uint64_t edition_ = 0;
  std::vector<BusLevels> bus_levels_;
  std::vector<Told> told_;      ///< By voice.
  std::vector<Told> told_now_;  ///< Scratch, as the next is.
  std::vector<OutputCommand> commands_;
};

}  // namespace helio
