// Other programs. None is started through a shell, so an argument is never anything but text.
#pragma once

#include <span>

#include "helio/platform/files.hpp"

namespace helio {

/// The file that this process was started from.
Path own_program();

/// Looks for the program on the PATH, and waits for it. Gives its standard output if it succeeds,
/// and drops its standard error.
Result<std::string> run_program(const std::vector<std::string>& command);

/// Becomes `program`, with the arguments of a `main`. It returns only if it cannot.
Error replace_process(const Path& program, std::span<const char* const> arguments);

/// Shows a file or a folder in whatever the desktop has for it.
Status open_on_desktop(const Path& path);

}  // namespace helio
