// Cooked results that a team shares over HTTP. Whatever goes wrong with it is one warning, after
// which the cook does the work itself.
#pragma once

#include "helio/cook/detail/task.hpp"
#include "helio/cook/team/entries.hpp"
#include "helio/cook/team/http.hpp"

namespace helio::cooking {

class TeamCache {
 public:
  /// `fetched` is called for each task that needs no import after all.
  TeamCache(const Project& project, const CookOptions& options, Log& log,
            std::function<void()> fetched);

  /// Fills in the stale tasks that the cache has.
  void fetch(std::span<Task* const> tasks);
  /// Sends those that it lacks, once they are imported.
  void share(std::span<Task* const> tasks);

  /// Whether the cache now has every result that it was shown.
  [[nodiscard]] bool in_step() const { return reading_ && writing_ && took_all_; }

 private:
  Status fetch_indexes(std::span<Task* const> tasks);
  Status fetch_results(std::span<Task* const> tasks);
  Status take_result(Task& task, const IndexEntry& entry, std::uint64_t key, ByteSpan answer);
  Status send(std::span<Task* const> tasks);
  [[nodiscard]] Result<Bytes> pack(const Trace& trace) const;
  [[nodiscard]] bool lacks(const Task& task) const;
  void note_damage(const Task& task);

  const Project& project_;
  Log& log_;
  std::function<void()> fetched_;
  std::uint64_t address_;
  HttpClient client_;
  std::map<const Task*, Index> indexes_;
  bool reading_ = true;
  bool writing_ = true;
  bool took_all_ = true;
  bool damage_noted_ = false;
};

}  // namespace helio::cooking
