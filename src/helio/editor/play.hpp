// A document that is being played: a second world, made as `helio run` would make it of the saved
// file. It never writes to the document.
#pragma once

#include <future>

#include "helio/cook/draft.hpp"
#include "helio/document/open_file.hpp"
#include "helio/player/hosted_run.hpp"
#include "helio/render/display.hpp"

namespace helio::editing {

struct PlaySetting {
  Path project;
  const Registry& registry;
  const GameModules& game;
  JobPool& jobs;
  Log& log;
  Picture& picture;
  RenderQuality quality = RenderQuality::ByDevice;
  bool live = false;  ///< It has sound and a seed of its own, and its ticks wait for no load.
};

class Play {
 public:
  /// Starts to cook the document as it is now, on a thread of its own.
  Play(PlaySetting setting, OpenFile& file);

  /// Makes the world once that is done. `known` has a record for each file that failed to cook.
  Status start_if_ready(const Catalog& known, bool wait);
  /// Null before that.
  [[nodiscard]] HostedRun* run() const { return run_.get(); }

  /// It reaches the game as a hot reload.
  void take_cook(const Recooked& cook);
  /// For the next frame.
  void feed(DeviceEvent event) { events_.push_back(std::move(event)); }

 private:
  PlaySetting setting_;
  std::future<Result<Draft>> cooking_;
  Draft draft_;
  std::optional<Recooked> next_cook_;
  std::vector<DeviceEvent> events_;
  std::unique_ptr<HostedRun> run_;
};

}  // namespace helio::editing
