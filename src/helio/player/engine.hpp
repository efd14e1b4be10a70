// The modules that every helio game has.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "helio/audio/outputs.hpp"
#include "helio/input/input.hpp"
#include "helio/sim/settings.hpp"

namespace helio {

/// Makes a game's own modules, anew at each call. May be empty.
using GameModules = std::function<Modules()>;

/// What stands outside the simulation. With none of it, a run is deaf and mute.
struct Devices {
  Input::Poll poll;
  std::vector<TimedEvent> timed_events;
  std::vector<std::unique_ptr<AudioOutput>> audio_outputs;
  Path user_folder;                  ///< For the player's bindings and saves. Empty for none.
  Value settings = Value::Object();  ///< Those that the run starts with.
  SettingsFile settings_file;
};

/// All but the renderer, which changes nothing in a run and is added where pictures are wanted.
Modules simulation_modules(AssetStore& assets, Devices devices, const GameModules& game);

/// An engine with no content, for tools that need to know its components and functions.
class IdleEngine {
 public:
  static Result<std::unique_ptr<IdleEngine>> start(Log& log, JobPool& jobs,
                                                   const GameModules& game);
  IdleEngine(Log& log, JobPool& jobs) : simulation_(log, jobs, 0) {}

  [[nodiscard]] const Registry& registry() const { return simulation_.registry(); }

 private:
  AssetStore assets_;
  Simulation simulation_;
};

}  // namespace helio
