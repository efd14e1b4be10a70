#pragma once

#include "helio/cook/cook.hpp"

namespace helio {

struct MoveReport {
  std::vector<std::pair<std::string, std::string>> moved;  ///< From and to, without sidecars.
  std::vector<std::string> rewritten;                      ///< The files that referred to them.
};

/// Moves a file and its sidecar, or a folder, and rewrites the paths that scenes, scripts and the
/// project file have for them. Both paths are in the project, and `to` may be a folder to move
/// into. Nothing is overwritten, and a move that is refused changes nothing.
Result<MoveReport> move_assets(const Path& project, std::string_view from, std::string_view to,
                               const Registry& registry, JobPool& jobs);

}  // namespace helio
