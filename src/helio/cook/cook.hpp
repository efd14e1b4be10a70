// Turns a project's source files into the cooked data that the runtime reads.
#pragma once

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
  std::vector<std::string> cooked_paths;  ///< Sorted.
  std::size_t up_to_date = 0;
  std::size_t failed = 0;
};

/// Told, by any thread, how many of the source files have been dealt with.
using CookProgress = std::function<void(std::size_t done, std::size_t total)>;

struct CookOptions {
  CookProgress progress;
};

/// Where `cook_project` puts its results, for `AssetStore::mount`.
Path cooked_folder(const Path& project);

/// Imports what changed. `registry` has the components that scenes may use. A file that cannot be
/// cooked is a fault in `log`, and the others still cook. An error is returned only where nothing
/// can be done, as without a readable `helio.json`.
Result<CookReport> cook_project(const Path& project, const Registry& registry, JobPool& jobs,
                                Log& log, const CookOptions& options = {});

}  // namespace helio
