// The `helio` command, as a library, so that a game with modules of its own can link its own.
#pragma once

#include <span>

#include "helio/cli/editor_entry.hpp"

namespace helio {

/// `arguments` are those of `main`. Returns the exit status: 0 for success, 1 for a fault in the
/// project or its input, and 2 for wrong usage. Call it before any thread starts. With no
/// `editor`, `helio edit` hands over to the program that has this one's name and `-editor`.
int run_command_line(std::span<const char* const> arguments, const GameModules& game = {},
                     const EditorEntry& editor = {});

}  // namespace helio
