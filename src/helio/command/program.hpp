// From the arguments of a `main` to its exit status.
#pragma once

#include "helio/command/context.hpp"
#include "helio/command/parser.hpp"

namespace helio::detail {

/// 0 for success, 1 for a fault in the project or its input, and 2 for wrong usage. `before` may be
/// empty; it is called with the project of a command that has one, before that runs.
int run_program_commands(const Syntax& syntax, std::span<const char* const> arguments,
                         const GameModules& game,
                         const std::function<Status(const Path& project)>& before = {});

}  // namespace helio::detail
