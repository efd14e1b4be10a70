// The module that plays sounds.
//
// Which voices are playing, and how far each has got, is simulation state that is counted in ticks:
// a run has the same state with a sound device, a WAV file or neither. At the end of each tick the
// outputs are told what changed, and nothing comes back.
#pragma once

#include "helio/audio/output_feed.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

class Audio final : public Module {
 public:
  static constexpr std::string_view module_name = "audio";
  static constexpr std::size_t max_voices = 256;

  explicit Audio(std::vector<std::unique_ptr<AudioOutput>> outputs = {});

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name};
  }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;

  /// Gives the voice's number, which is never used again. The voice has ended already if there is
  /// no room for it, or if its sound cannot be read, which is a fault in the log, once.
  Result<std::int64_t> play(Guid sound, const PlayOptions& options,
                            PlayingVoice::Role role = PlayingVoice::Role::Loose);
  /// The same for the one voice of music, in place of the last. A null sound only ends that.
  Result<std::int64_t> play_music(Guid sound, const MusicOptions& options);
  // These do nothing to a voice that has ended.
  void stop_voice(std::int64_t id, float fade = 0);
  void change_voice(std::int64_t id, const VoiceChange& change);
  [[nodiscard]] bool playing(std::int64_t id) const;
  /// Seconds into its sound; negative while it waits, and none once it has ended.
  [[nodiscard]] std::optional<double> position(std::int64_t id);

  [[nodiscard]] Buses& buses() { return buses_; }
  /// Outside the simulation. The sounds that have begun to play since the last call, with a volume
  /// above zero. None are kept before the first call.
  std::vector<Guid> take_started() {
    return std::exchange(started_, std::vector<Guid>()).value_or(std::vector<Guid>());
  }
  /// Outside the simulation. While it is set the outputs hear of no tick, as in a seek.
  void set_skipping(bool skipping) { skipping_ = skipping; }
  /// Of the first output, if there is any.
  [[nodiscard]] std::optional<SoundReport> report() const;

 private:
  struct HeldSound {
    std::int64_t voice = 0;
    AssetRef sound;
  };

  /// Null once it has ended.
  PlayingVoice* find(std::int64_t id);
  void hold(const PlayingVoice& voice);
  /// Among the voices of one sound, or of all if that is null. Returns whether it could.
  bool make_room(Guid sound, std::size_t limit, std::int32_t rank);
  Status play_source(Entity node);
  void stop_source(Entity node);

  void watch_scene();
  Status restore(ByteReader& in);
  Status restore_saved(ByteReader& in, const EntityMap& now);
  void take_voices(std::vector<PlayingVoice> voices);
  void reload(const Reloaded& reloaded);
  void find_buses_again();
  Status follow_patch(const Patched& patched);

  void follow_sources();
  void tick();

  Scene* scene_ = nullptr;
  Buses buses_;
  std::vector<PlayingVoice> voices_;  ///< Oldest first.
  std::int64_t last_id_ = 0;
  std::optional<Vec3> last_ear_;
  std::vector<HeldSound> held_;  ///< For each voice, until the end of the tick in which it ends.
  std::vector<OutputFeed> feeds_;
  bool skipping_ = false;
  std::optional<std::vector<Guid>> started_;
};

}  // namespace helio
