// What a run starts from and is fed with, read and checked before any device opens or any file is
// written.
#pragma once

#include "helio/player/player.hpp"
#include "helio/sim/recording.hpp"

namespace helio::detail {

struct RunPlan {
  std::vector<TimedEvent> timed_events;
  std::optional<Recording> replay;
  std::optional<Recording> restore;
  AssetRecord scene;
  /// For a recording with reloads, the content to compare its own with, in place of the run's.
  std::optional<std::string> replay_content;
  std::int64_t seed = 0;
  Path user_folder;
  SettingsFile settings_file;
  Value settings;  ///< Those that the run starts with: the file's, or a replay's own.
};

Result<RunPlan> plan_run(const RunOptions& options, const Catalog& catalog, Log& log);

/// If the recording has reloads, gives `assets` the versions that they had at the run's first tick.
/// If that is not the content that it was made with, it is left with only its inputs.
Status rewind_assets(RunPlan& plan, AssetStore& assets, Log& log, JobPool& jobs,
                     const GameModules& game);

/// Of a run that this program starts from `plan`, with the content as it is now.
RunOrigin origin_of(const RunPlan& plan, const Simulation& simulation);

/// Why hashes and snapshots from `theirs` do not hold for `ours`; empty if they do.
std::string mismatch(const RunOrigin& theirs, const RunOrigin& ours);

}  // namespace helio::detail
