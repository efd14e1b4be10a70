// The editor, as a library, so that a game with modules of its own can link its own.
#pragma once

#include "helio/cli/editor_entry.hpp"
#include "helio/editor/widgets.hpp"

namespace helio {

/// For `run_command_line`. `customize` may be empty.
EditorEntry editor_entry(std::function<void(editing::WidgetTable&)> customize = {});

}  // namespace helio
