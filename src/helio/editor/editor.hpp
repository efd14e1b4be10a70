// The editor, as a library, so that a game with modules of its own can link its own.
#pragma once

#include "helio/cli/cli.hpp"
#include "helio/editor/widgets.hpp"

namespace helio {

/// For `run_command_line`. `customize` may be empty.
EditorEntry editor_entry(std::function<void(editing::WidgetTable&)> customize = {});

/// For a game to define, among the `EDITOR_SOURCES` of `helio_add_game`.
void customize_editor(editing::WidgetTable& widgets);

}  // namespace helio
