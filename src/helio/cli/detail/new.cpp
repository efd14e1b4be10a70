#include <algorithm>

#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/cook.hpp"
#include "helio/cli/detail/setup.hpp"
#include "helio/cli/detail/templates.hpp"
#include "helio/command/options.hpp"
#include "helio/core/json.hpp"

namespace helio::detail {
namespace {

struct NewArguments {
  Path folder;
  std::string kind = "starter";
};

std::string project_file(const Path& folder) {
  std::error_code ignored;
  const Path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(folder), ignored);
  const Path name = whole.has_filename() ? whole.filename() : whole.parent_path().filename();
  return write_json(Value::Object{{"format", "helio.project"},
                                  {"version", 1},
                                  {"name", name.string()},
                                  {"start_scene", "assets/main.scene"}});
}

Result<Outcome> make_project(const NewArguments& given, const Context& context) {
  const std::string project = project_file(given.folder);
  std::vector<TemplateFile> files = {{{}, "helio.json", project}};
  std::ranges::copy_if(template_files(), std::back_inserter(files), [&](const TemplateFile& file) {
    return file.group == "common" || file.group == given.kind;
  });
  // A fresh repository may have a .gitignore already. Nothing else may be in the way.
  Log& log = context.console.log();
  for (const TemplateFile& file : files) {
    if (stamp_of(given.folder / file.path) && !file.path.starts_with('.')) {
      return fail_at((given.folder / file.path).string(), {},
                     "this exists, and a new project would overwrite it; choose another folder");
    }
  }
  for (const TemplateFile& file : files) {
    if (const Path path = given.folder / file.path; stamp_of(path)) {
      log.warn(
          text("{} is kept as it is; helio's own would hold:\n{}", path.string(), file.content));
    } else {
      HELIO_TRY(write_file(path, file.content));
    }
  }
  HELIO_TRY(set_up(given.folder, context));
  JobPool jobs(1);
  HELIO_TRY(cook(given.folder, jobs, context));  // For the sidecars, which the first commit needs.
  return Outcome{Value::Object{{"path", given.folder.string()}, {"template", given.kind}},
                 text("made {}; play it with `helio run`\n", given.folder.string())};
}

}  // namespace

Command new_command() {
  const auto given = std::make_shared<NewArguments>();
  const auto set_kind = [given](std::string_view kind) -> Status {
    constexpr std::array<std::string_view, 2> kinds = {"starter", "empty"};
    if (!std::ranges::contains(kinds, kind)) {
      return fail("there is no template \"{}\"{}", kind, suggest(kind, kinds));
    }
    given->kind = kind;
    return {};
  };
  return {"new",
          "Make a project",
          {path_option("DIR", "DIR", "The folder to make it in", given->folder),
           {"--template", "starter|empty",
            "starter (default) has a character to walk and jump with", set_kind}},
          [given](const Context& context) { return make_project(*given, context); }};
}

}  // namespace helio::detail
