#pragma once

#include "helio/command/command.hpp"
#include "helio/command/console.hpp"
#include "helio/player/engine.hpp"

namespace helio::detail {

/// What every command runs with. It is apart from `Command` so that the parser, which is slow to
/// compile, does not see the engine.
struct Context {
  Console& console;
  const GameModules& game;
  std::span<const char* const> arguments;
};

}  // namespace helio::detail
