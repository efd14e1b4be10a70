// A world that is only looked at. It has every component of the game, but nothing in it plays: no
// body falls, no sound starts and no script runs.
#pragma once

#include "helio/document/library.hpp"
#include "helio/player/player.hpp"
#include "helio/sim/loop.hpp"

namespace helio::editing {

class Stage {
 public:
  static Result<std::unique_ptr<Stage>> start(Log& log, JobPool& jobs, const GameModules& game,
                                              RenderOptions drawing);
  Stage(Log& log, JobPool& jobs) : simulation_(log, jobs, 0) {}

  /// Reads what a project has cooked from now on. With no `catalog`, it takes the one that is
  /// there.
  Status take_assets(const Path& project, const Catalog* catalog = nullptr);
  /// Frees what was destroyed, settles the world matrices and starts loads. O(what changed).
  void settle();

  [[nodiscard]] Scene& scene() { return simulation_.module<Scene>(); }
  [[nodiscard]] Renderer& renderer() { return simulation_.module<Renderer>(); }
  [[nodiscard]] Library& library() { return *library_; }

 private:
  AssetStore assets_;
  Simulation simulation_;
  Loop loop_{simulation_};
  std::optional<Library> library_;
  bool mounted_ = false;
};

}  // namespace helio::editing
