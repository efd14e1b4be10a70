#include "helio/cli/cli.hpp"

#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/family.hpp"
#include "helio/command/program.hpp"
#include "helio/platform/installation.hpp"
#include "helio/render/renderer.hpp"

namespace helio {

int run_command_line(std::span<const char* const> arguments, const GameModules& game,
                     const EditorEntry& editor) {
  using namespace detail;
  prepare_vulkan();
  // Xlib would look for its tables of keys where it was built.
  if (const auto tables = installed_file("share/X11/locale");
      tables && !environment_variable("XLOCALEDIR")) {
    set_environment_variable("XLOCALEDIR", tables->string());
  }
  Syntax syntax{"helio",
                "helio: a 3D game engine whose every run can be replayed.",
                {new_command(), setup_command(), run_command(), replay_command(), test_command(),
                 cook_command(), pack_command(), export_command(), inspect_command(),
                 view_command(), edit_command(editor), merge_command()}};
  syntax.commands.append_range(assets_commands());
  syntax.commands.insert(syntax.commands.end(), {memory_diff_command(), reference_command(),
                                                 doctor_command(), completion_command(syntax)});
  // A program with modules of its own is the one that a project would name.
  return run_program_commands(syntax, arguments, game, [&](const Path& project) {
    return game ? Status() : hand_over(project, arguments);
  });
}

}  // namespace helio
