// A whole engine on a project in a temporary folder, which takes a new cook when it is told to.
#pragma once

#include "helio/player/detail/reloads.hpp"
#include "helio/player/engine.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {

/// Any fault that is still in `lines` at its end fails the test.
struct LiveGame : KeptLog {
  /// Cooks, and loads assets/main.scene unless it has a `snapshot` to go on from.
  explicit LiveGame(const TestProject& files, Devices devices = {}, ByteSpan snapshot = {},
                    const GameModules& more = {}, LoaderOptions loader = {});
  ~LiveGame();

  /// Cooks, and runs the tick that takes the result.
  void reload();
  /// Each tick ends a frame.
  void step(int ticks = 1);
  /// Steps until `done`, and gives how many ticks that took. Too many end the test.
  int step_until(const std::function<bool()>& done);
  [[nodiscard]] Guid guid(std::string_view path) const {
    return must(assets.catalog().resolve({}, path, {}))->guid;
  }
  /// What has been logged since the last call.
  std::string said() { return std::exchange(lines, {}); }

  Scene& scene() { return simulation.module<Scene>(); }
  Scenes& scenes() { return scene().scenes(); }
  World& world() { return simulation.world(); }
  /// Null if no valid node has that uid.
  Entity node(std::string_view uid);
  Entity spawn(std::string_view prefab, const SpawnOptions& options = {});
  template <class T>
  const T& get(Entity entity) {
    const T* const component = world().get<T>(entity);
    return component != nullptr ? *component : throw std::runtime_error("no such component");
  }

  const TestProject& project;
  AssetStore assets;
  JobPool jobs{1};
  Simulation simulation{log, jobs, 0};
  std::optional<detail::Reloads> reloads;
  std::size_t expected_faults = 0;
};

}  // namespace helio::testing
