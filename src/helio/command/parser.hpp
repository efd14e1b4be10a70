#pragma once

#include <span>

#include "helio/command/command.hpp"

namespace helio::detail {

struct Syntax {
  std::string name;
  std::string summary;
  /// The options of one that has no name are the program's own.
  std::vector<Command> commands;
};

/// Either a command, whose options have been set, or the help or version that was asked for.
struct Request {
  const Command* command = nullptr;
  std::string answer;
  std::string project;  ///< What was given for `PROJECT`, if the command has that.
};

/// An error is wrong usage.
Result<Request> parse_command_line(std::span<const char* const> arguments, const Syntax& syntax);

}  // namespace helio::detail
