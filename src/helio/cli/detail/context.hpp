#pragma once

#include "helio/cli/detail/command.hpp"
#include "helio/cli/detail/console.hpp"
#include "helio/cli/editor_entry.hpp"

namespace helio::detail {

/// What every command runs with. It is apart from `Command` so that the parser, which is slow to
/// compile, does not see the engine.
struct Context {
  Console& console;
  const GameModules& game;
  const EditorEntry& editor;  ///< Empty in every program but the editor.
  std::span<const char* const> arguments;
};

}  // namespace helio::detail
