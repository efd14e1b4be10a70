// Turns a project's source files into the cooked data that the runtime reads.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "helio/core/log.hpp"
#include "helio/core/registry.hpp"
#include "helio/jobs/job_pool.hpp"
#include "helio/platform/files.hpp"

namespace helio {

/// Counts source files.
struct CookReport {
  std::vector<std::string> cooked_paths;  ///< Those whose importers ran to the end, sorted.
  std::vector<std::string> reasons;       ///< Why each of them was cooked.
  std::size_t up_to_date = 0;
  std::size_t fetched = 0;  ///< Those of `up_to_date` that came from the team cache.
  std::size_t failed = 0;
};

/// Told, by any thread, how many of the source files have been dealt with.
using CookProgress = std::function<void(std::size_t done, std::size_t total)>;

struct TeamCacheOptions {
  std::string url;    ///< Of a folder that takes GET and PUT. Empty for none.
  std::string token;  ///< Sent as a bearer token, unless it is empty.
  /// How long the server may take to connect, or go on at under 4 KiB a second.
  std::chrono::seconds patience{5};
};

struct CookOptions {
  CookProgress progress;
  /// For the imports that run at once. One that needs more runs alone.
  std::uint64_t memory_budget = std::uint64_t{4} << 30;
  TeamCacheOptions cache;
};

/// Where `cook_project` puts its results, for `AssetStore::mount`.
Path cooked_folder(const Path& project);

/// Imports what changed. `registry` has the components that scenes may use. A file that cannot be
/// cooked is a fault in `log`, and the others still cook. An error is returned only where nothing
/// can be done, as without a readable `helio.json`.
Result<CookReport> cook_project(const Path& project, const Registry& registry, JobPool& jobs,
                                Log& log, const CookOptions& options = {});

}  // namespace helio
