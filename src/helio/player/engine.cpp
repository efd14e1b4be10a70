#include "helio/player/engine.hpp"

#include "helio/anim/animation.hpp"
#include "helio/audio/audio.hpp"
#include "helio/input/camera_rig.hpp"
#include "helio/nav/navigation.hpp"
#include "helio/physics/physics.hpp"
#include "helio/scene/spatial.hpp"
#include "helio/script/script_host.hpp"
#include "helio/ui/ui.hpp"

namespace helio {

Modules simulation_modules(AssetStore& assets, Devices devices, const GameModules& game) {
  Modules modules;
  modules.push_back(std::make_unique<Scene>(assets));
  modules.push_back(std::make_unique<Spatial>());
  modules.push_back(std::make_unique<Input>(std::move(devices.poll),
                                            std::move(devices.timed_events), devices.user_folder));
  modules.push_back(std::make_unique<Ui>());
  modules.push_back(
      std::make_unique<Settings>(std::move(devices.settings), std::move(devices.settings_file)));
  modules.push_back(std::make_unique<CameraRigs>());
  modules.push_back(std::make_unique<Animation>());
  modules.push_back(std::make_unique<Physics>());
  modules.push_back(std::make_unique<Navigation>());
  modules.push_back(std::make_unique<Audio>(std::move(devices.audio_outputs)));
  if (game) {
    for (std::unique_ptr<Module>& module : game()) {
      modules.push_back(std::move(module));
    }
  }
  // Last, so that `on_create` finds a new node complete in every other module.
  modules.push_back(std::make_unique<ScriptHost>(ScriptLimits(), devices.user_folder));
  return modules;
}

Result<std::unique_ptr<IdleEngine>> IdleEngine::start(Log& log, JobPool& jobs,
                                                      const GameModules& game) {
  auto engine = std::make_unique<IdleEngine>(log, jobs);
  HELIO_TRY(engine->simulation_.start(simulation_modules(engine->assets_, {}, game)));
  return engine;
}

}  // namespace helio
