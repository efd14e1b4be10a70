// The three programs of helio, or of a game that has modules of its own.
#pragma once

#include "helio/platform/files.hpp"

namespace helio::detail {

/// This one, or for the editor the one that starts it.
Path command_program();
Path editor_program();
/// The files of an exported game that are the same for every project: `player`, `lib`, `licenses`.
Path player_kit();

/// If the project names a program of its own, this process becomes that.
Status hand_over(const Path& project, std::span<const char* const> arguments);

}  // namespace helio::detail
