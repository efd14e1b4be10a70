// The table `editor` of an editor script. Its edits are the commands that the panels use.
#pragma once

#include "helio/editor/workspace.hpp"

namespace helio::editing {

/// `capture` gives the editor's window. A fault of the game's during `editor.play` lets the script
/// go on, and is then the result.
Status run_editor_script(Workspace& workspace, const std::function<Result<Image>()>& capture);

}  // namespace helio::editing
