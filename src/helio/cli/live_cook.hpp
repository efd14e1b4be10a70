// Cooks a project again whenever its files have been saved, on a thread of its own.
#pragma once

#include <mutex>
#include <thread>

#include "helio/cli/detail/saves.hpp"
#include "helio/command/context.hpp"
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
  /// In place of that, for a tool: the first cook is on this one's thread too.
  Status start_cooking(const GameModules& game, unsigned threads);
  /// As `Recooks` asks. After `start`, cooking begins with the second call, once the game runs.
  std::optional<Recooked> take();

  // After `start_cooking`.
  /// Call when this process has written a file, which the watcher takes for a cook's own work.
  void cook_soon() { ++asked_; }
  /// Whether a cook has been asked for, or is under way.
  [[nodiscard]] bool busy() const { return cooking_ || asked_ != answered_; }
  /// Of the files in that cook, from 0 to 1.
  [[nodiscard]] float progress() const { return progress_; }

 private:
  using Lines = std::vector<std::pair<Severity, std::string>>;

  Status prepare(const GameModules& game, unsigned threads);
  void launch();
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

  bool listens_ = false;  ///< For `cook_soon`.
  std::atomic<std::uint64_t> asked_ = 0;
  std::atomic<std::uint64_t> answered_ = 0;
  std::atomic<bool> cooking_ = false;
  std::atomic<float> progress_ = 0;
  std::mutex mutex_;
  std::optional<Recooked> latest_;
  std::jthread thread_;
};

}  // namespace helio::detail
