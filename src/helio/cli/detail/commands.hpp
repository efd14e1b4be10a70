// The subcommands of `helio`.
#pragma once

#include "helio/cli/editor_entry.hpp"
#include "helio/command/parser.hpp"

namespace helio::detail {

Command new_command();
Command setup_command();
Command run_command();
Command replay_command();
Command test_command();
Command cook_command();
Command pack_command();
Command export_command();
Command inspect_command();
Command view_command();
/// `editor` is empty in every program but the editor. It must outlive the command, as the next.
Command edit_command(const EditorEntry& editor);
Command completion_command(const Syntax& syntax);
Command merge_command();
std::vector<Command> assets_commands();
Command memory_diff_command();
Command reference_command();
Command doctor_command();

}  // namespace helio::detail
