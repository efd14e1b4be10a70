#include "tests/player/live_game.hpp"

namespace helio::testing {

LiveGame::LiveGame(const TestProject& files, Devices devices, ByteSpan snapshot,
                   const GameModules& more)
    : project(files) {
  must(cook_project(project.path(), must(IdleEngine::start(log, jobs, {}))->registry(), jobs, log));
  must(assets.mount(cooked_folder(project.path())));
  must(simulation.start(simulation_modules(assets, std::move(devices), more)));
  const Guid start = must(assets.catalog().resolve({}, "assets/main.scene", {}))->guid;
  reloads.emplace(simulation);
  must(snapshot.empty() ? scene().load(start) : simulation.restore(snapshot));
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
  }
}

Entity LiveGame::node(std::string_view uid) {
  const Scene::Nodes found =
      scene().find_all([&](Entity entity, const Node&) { return scene().uid_of(entity) == uid; });
  EXPECT_LE(found.size(), 1U) << uid;
  return found.empty() ? Entity() : found.front();
}

Entity LiveGame::spawn(std::string_view prefab, const SpawnOptions& options) {
  return must(scene().spawn(must(assets.catalog().resolve({}, prefab, {}))->guid, options));
}

}  // namespace helio::testing
