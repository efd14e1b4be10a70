#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/family.hpp"
#include "helio/cli/detail/setup.hpp"
#include "helio/command/options.hpp"
#include "helio/command/picture_options.hpp"
#include "helio/platform/programs.hpp"

namespace helio::detail {
namespace {

struct EditArguments {
  EditOptions edit;
  Path scene;
  RunOptions picture{.size = {}};
};

Result<Outcome> edit(const EditArguments& given, const EditorEntry& editor,
                     const Context& context) {
  if (!editor) {
    return Failure(replace_process(editor_program(), context.arguments));
  }
  EditOptions options = given.edit;
  options.scene = given.scene.empty() ? "" : path_in_project(options.project, given.scene);
  options.size = given.picture.size;
  options.validate = given.picture.validate;
  options.quality = given.picture.quality;
  HELIO_TRY(set_up(options.project, context));
  HELIO_TRY(editor(options, context.game, context.console.log()));
  return Outcome();
}

}  // namespace

Command edit_command(const EditorEntry& editor) {
  const auto given = std::make_shared<EditArguments>();
  EditOptions& edit = given->edit;
  std::vector<Option> options = {
      project_option(edit.project),
      path_option("--scene", "PATH", "Open this scene", given->scene),
      path_option("--script", "FILE.lua", "Run this editor script first", edit.script),
      flag_option("--headless", "Open no window, and exit when the script ends", edit.headless),
      threads_option(edit.threads),
      path_option("--landmarks", "FILE", "Keep a list of where the controls are, for a test",
                  edit.landmarks)};
  for (Option& option : picture_options(given->picture)) {
    if (option.name == "--size" || option.name == "--quality" || option.name == "--validate") {
      options.push_back(std::move(option));
    }
  }
  return {
      "edit", "Open a project in the editor", std::move(options),
      [given, &editor](const Context& context) { return detail::edit(*given, editor, context); }};
}

}  // namespace helio::detail
