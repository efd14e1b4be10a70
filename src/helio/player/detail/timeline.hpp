// A run's place in time: it feeds a recording or makes one, and goes back and forth within it.
//
// A live run that seeks replays its own past, and is live again once it is back at the present.
// Taking over drops all that comes after the tick that the run is at.
#pragma once

#include "helio/player/detail/reloads.hpp"
#include "helio/sim/replay.hpp"

namespace helio::detail {

class Timeline {
 public:
  struct Options {
    Path record;  ///< May be empty.
    std::uint64_t keyframe_ticks = 0;
    bool travels = false;  ///< Whether it must be able to go back to any tick that it has been at.
  };

  Timeline(Simulation& simulation, Options options);

  /// Call before the scene loads. `file` is for messages.
  Status play(Recording recording, std::string file, bool checked);
  /// Call once the world is at its first tick. `origin` is of the run as it is.
  Status start(const RunOrigin& origin);
  /// It takes effect in the next tick that is live.
  void take_cook(Recooked cook);

  // Faults in these go to the log.
  void before_tick();
  void after_tick();
  void finish();

  /// Between ticks. It goes as near as the recording reaches, and no frame is run on the way.
  /// `afresh` starts from a keyframe even if the run is there already.
  Status seek(std::uint64_t tick, bool afresh = false);
  /// From here on, the devices are heard.
  Status take_over();
  /// Takes the state that the recording has for one of its keyframes, whatever the run has come to.
  Status show_keyframe(std::uint64_t tick);

  [[nodiscard]] bool is_live() const { return !replay_; }
  /// Of the recording that is being fed. None if the run is live.
  [[nodiscard]] std::optional<std::pair<std::uint64_t, std::uint64_t>> span();
  /// Where the run stops, for want of a recording.
  [[nodiscard]] std::optional<std::uint64_t> end();
  [[nodiscard]] const std::optional<Divergence>& divergence() const { return divergence_; }
  /// The first tick after this one that the recording has a keyframe for.
  [[nodiscard]] std::optional<std::uint64_t> keyframe_after(std::uint64_t tick);

 private:
  Status record_tick();
  void remember();
  Status open_own_past();

  /// Has all that is outside the simulation start afresh from its state.
  Status resynchronize();
  Status go_live();
  bool note(const Status& status);

  Simulation& simulation_;
  AssetStore& assets_;
  Options options_;
  Reloads reloads_;
  std::optional<Recooked> last_cook_;
  bool cook_waits_ = false;
  std::optional<TemporaryFolder> scratch_;
  std::optional<Recorder> recorder_;
  std::uint64_t recorded_until_ = 0;  ///< It goes on when the run is there again.
  std::optional<Replay> replay_;
  std::string file_;
  bool checked_ = true;
  bool in_own_past_ = false;
  std::optional<Divergence> divergence_;
};

}  // namespace helio::detail
