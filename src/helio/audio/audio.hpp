// The module that plays sounds.
//
// Which voices are playing, and how far each has got, is simulation state that is counted in ticks:
// a run has the same state with a sound device, a WAV file or neither. At the end of each tick the
// outputs are told what changed, and nothing comes back.
#pragma once

#include <memory>
#include <vector>

#include "helio/audio/components.hpp"
#include "helio/audio/outputs.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

struct PlayingVoice {
  std::int64_t id = 0;
  Guid sound;
  PlayOptions options;     ///< With `position` kept at the node `at`. None if it is not spatial.
  bool of_source = false;  ///< Whether the node's `AudioSource` steers it.
  double seconds = 0;      ///< How far into the sound it is.
  double duration = 0;
  double loop_start = 0;  ///< In seconds, as the next.
  double loop_end = 0;
};

void describe(Description<PlayingVoice>& type);

class Audio final : public Module {
 public:
  static constexpr std::string_view module_name = "audio";
  /// One more ends the oldest, and spares loops while it can.
  static constexpr std::size_t max_voices = 256;

  explicit Audio(std::vector<std::unique_ptr<AudioOutput>> outputs = {});

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name};
  }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;

  /// Gives the voice's number, which is never used again. A sound that cannot be read is a fault
  /// in the log, once, and its voice has ended already.
  Result<std::int64_t> play(Guid sound, const PlayOptions& options);
  /// Does nothing to a voice that has ended.
  void stop_voice(std::int64_t voice);
  [[nodiscard]] bool playing(std::int64_t voice) const;

 private:
  /// What an output has been told.
  struct Told {
    std::int64_t voice = 0;
    VoiceLevels levels;
    bool outdated = false;  ///< The sound has been reloaded since.
  };

  struct Listener {
    std::unique_ptr<AudioOutput> output;
    std::vector<Told> told;  ///< By voice, as `voices_` is.
    bool lost = false;       ///< Whether it must start again from silence.
  };

  struct HeldSound {
    std::int64_t voice = 0;
    AssetRef sound;
  };

  struct LoadedSound {
    SoundData data;
    std::shared_ptr<const CookedBytes> bytes;
  };

  /// None, and a fault, if it cannot be read.
  std::optional<LoadedSound> load(Guid sound);
  void hold(const PlayingVoice& voice);
  Status play_source(Entity node);
  void stop_source(Entity node);
  /// Whether the sound could be read.
  bool measure(PlayingVoice& voice);
  void reload(const Reloaded& reloaded);
  Status follow_patch(const Patched& patched);
  void follow_nodes();
  void tell(Listener& listener, const Pose& ear);
  void advance();

  Scene* scene_ = nullptr;
  std::vector<PlayingVoice> voices_;  ///< Oldest first.
  std::int64_t last_id_ = 0;
  std::vector<HeldSound> held_;  ///< For each voice, until the end of the tick in which it ends.

  std::vector<Listener> listeners_;
  std::vector<OutputCommand> commands_;  ///< Scratch, as the next is.
  std::vector<Told> told_now_;
};

}  // namespace helio
