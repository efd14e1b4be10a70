// Finds a project's source files and settles who each one is, across moves and copies.
#pragma once

#include "helio/cook/detail/project.hpp"
#include "helio/cook/importer.hpp"

namespace helio::cooking {

struct Source {
  std::string path;
  const Importer* importer = nullptr;
  Guid guid;                       ///< Unique. Only provisional if there is a `fault`.
  std::uint64_t sidecar_hash = 0;  ///< Zero if there is no sidecar.
  std::optional<Error> fault;      ///< Why its identity is not known.
  std::vector<std::string> former_paths;
};

struct Sources {
  std::vector<Source> files;          ///< In order of path.
  std::vector<Guid> orphans;          ///< Of the sidecars whose files are gone.
  std::vector<std::string> warnings;  ///< Those that the next cook would give again.
};

/// Writes a sidecar for each new file, gives a copy a GUID of its own, and brings along the sidecar
/// of a file that was moved without it. Where a move would break a reference, the sidecar is given
/// the file's former path. `start_scene` is the project file's reference.
Sources identify_sources(const Project& project, std::span<const Importer> importers,
                         std::string_view start_scene, Log& log);

}  // namespace helio::cooking
