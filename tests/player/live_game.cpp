#include "tests/player/live_game.hpp"

namespace helio::testing {

LiveGame::LiveGame(const TestProject& files, Devices devices, ByteSpan snapshot,
                   const GameModules& more, LoaderOptions loader)
    : project(files), assets(std::move(loader)) {
  must(cook_project(project.path(), must(IdleEngine::start(log, jobs, {}))->registry(), jobs, log));
  must(assets.mount(cooked_folder(project.path())));
  must(simulation.start(simulation_modules(assets, std::move(devices), more)));
  reloads.emplace(simulation);
  must(snapshot.empty() ? scene().load(guid("assets/main.scene")) : simulation.restore(snapshot));
}

LiveGame::~LiveGame() {
  EXPECT_EQ(log.faults(), expected_faults) << lines;
}

void LiveGame::reload() {
  const CookReport report = must(cook_project(project.path(), simulation.registry(), jobs, log));
  AssetStore cooked;
  must(cooked.mount(cooked_folder(project.path())));
  reloads->submit({cooked.catalog(), report.failed > 0 ? "a fault" : ""});
  step();
}

void LiveGame::step(int ticks) {
  for (; ticks > 0; --ticks) {
    simulation.step();
    assets.end_frame();
  }
}

int LiveGame::step_until(const std::function<bool()>& done) {
  constexpr int most_ticks = 2000;
  for (int ticks = 0; ticks < most_ticks; ++ticks, step()) {
    if (done()) {
      return ticks;
    }
  }
  throw std::runtime_error("what the test waited for never came about: " + lines);
}

Entity LiveGame::node(std::string_view uid) {
  const Scene::Nodes found =
      scene().find_all([&](Entity entity, const Node&) { return scene().uid_of(entity) == uid; });
  EXPECT_LE(found.size(), 1U) << uid;
  return found.empty() ? Entity() : found.front();
}

Entity LiveGame::spawn(std::string_view prefab, const SpawnOptions& options) {
  return must(scene().spawn(guid(prefab), options));
}

}  // namespace helio::testing
