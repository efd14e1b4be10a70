// A cook that has something to do: it settles who each file is, then takes each stage through
// examining, fetching, importing and sharing, and publishes the catalog.
#pragma once

#include "helio/cook/detail/project_file.hpp"
#include "helio/cook/detail/sources.hpp"

namespace helio::cooking {

/// Changes whenever what the importer makes could.
std::uint64_t hash_importer(const Importer& importer);

/// A project at the end of a cook, while no other can start.
struct CookedProject {
  using Visit = std::function<Status(const CookedProject&)>;

  const Project& project;
  const Catalog& catalog;
};

struct CookSetup {
  Project& project;
  const ProjectFile& file;
  std::span<const Importer> importers;
  const CookOptions& options;
  Log& log;
  std::uint64_t hash;  ///< Becomes `Summary::setup`.
};

/// `visit` may be empty.
Result<CookReport> run_cook(const CookSetup& setup, const CookedProject::Visit& visit);

/// `cook_with`, and then `visit` unless that is empty.
Result<CookReport> cook_and_show(std::span<const Importer> importers, const Path& root,
                                 const Registry& registry, JobPool& jobs, Log& log,
                                 const CookOptions& options, const CookedProject::Visit& visit);

}  // namespace helio::cooking
