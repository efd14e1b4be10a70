// Cooks a project again whenever its files have been saved, on a thread of its own.
#pragma once

#include <mutex>
#include <thread>

#include "helio/cli/detail/context.hpp"
#include "helio/cli/detail/saves.hpp"
#include "helio/player/recooks.hpp"

namespace helio::detail {

class LiveCook {
 public:
  /// Call it before the first cook, so that no save falls between the two.
  static Result<std::unique_ptr<LiveCook>> watch(const Path& project, Log& log);
  LiveCook(Path project, Watcher watcher, Log& log);
  /// Waits for a cook that is under way.
  ~LiveCook();

  /// Call when the first cook is done, whose faults and warnings the console has.
  Status start(const Context& context, unsigned threads);
  /// As `Recooks` asks. Cooking begins with the second call, once the game runs.
  std::optional<Recooked> take();

 private:
  using Lines = std::vector<std::pair<Severity, std::string>>;

  Status run(const std::stop_token& stop);
  Status cook_again();
  /// Logs the lines that the cook before did not have.
  void say(const Lines& lines);
  Status publish(std::string fault);

  Path project_;
  Log& log_;
  Watcher watcher_;
  std::optional<JobPool> jobs_;  ///< Not the game's, whose ticks would take on imports.
  std::unique_ptr<IdleEngine> engine_;
  std::vector<cooking::Importer> importers_;
  std::optional<Saves> saves_;
  Catalog catalog_;             ///< Of the last cook that was published.
  std::set<std::string> said_;  ///< By that cook.

  std::mutex mutex_;
  std::optional<Recooked> latest_;
  std::jthread thread_;
};

}  // namespace helio::detail
