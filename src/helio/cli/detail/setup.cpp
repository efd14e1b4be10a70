#include "helio/cli/detail/setup.hpp"

#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/family.hpp"
#include "helio/cli/detail/templates.hpp"
#include "helio/command/options.hpp"
#include "helio/platform/programs.hpp"
#include "helio/script/stubs.hpp"

namespace helio::detail {
namespace {

/// Git puts file names in place of `%O` and the like, and gives the line to a shell.
std::string driver_command(const Path& program) {
  std::string quoted;
  for (const char letter : program.string()) {
    quoted += letter == '\'' ? R"('\'')" : letter == '%' ? "%%" : std::string(1, letter);
  }
  return text("'{}' merge --name %P %O %A %B", quoted);
}

/// Gives whether the project is in a repository. No file that git tracks is changed.
Result<bool> install_merge_driver(const Path& project) {
  const auto git = [&](std::vector<std::string> words) -> Result<std::string> {
    words.insert(words.begin(), {"git", "-C", project.string()});
    std::string answer = HELIO_TRY(run_program(words));
    return answer.substr(0, answer.find_last_not_of('\n') + 1);
  };
  const Result<std::string> attributes = git({"rev-parse", "--git-path", "info/attributes"});
  if (!attributes) {
    return false;
  }
  const std::string driver = driver_command(command_program());
  if (git({"config", "--local", "merge.helio.driver"}).value_or("") != driver) {
    HELIO_TRY(git({"config", "--local", "merge.helio.name", "helio scenes, by node and property"}));
    HELIO_TRY(git({"config", "--local", "merge.helio.driver", driver}));
  }
  if (HELIO_TRY(git({"check-attr", "merge", "assets/any.scene"})).ends_with(": unspecified")) {
    const Path file = project / *attributes;
    const Bytes before = stamp_of(file) ? HELIO_TRY(read_file(file)) : Bytes();
    HELIO_TRY(write_file(file, text("{}\n*.scene merge=helio\n", as_text(before))));
  }
  return true;
}

}  // namespace

Result<Setup> set_up(const Path& project, const Context& context) {
  HELIO_TRY(read_file(project / "helio.json"));
  JobPool jobs(1);
  Log& log = context.console.log();
  const auto engine = HELIO_TRY(IdleEngine::start(log, jobs, context.game));
  const Path stubs = project / ".helio/stubs/helio.lua";
  HELIO_TRY(write_file(stubs, lua_stubs(engine->registry()), Durability::Cache));
  HELIO_TRY(write_file(stubs.parent_path() / "editor.lua", editor_stubs(), Durability::Cache));
  const Result<bool> installed = install_merge_driver(project);
  if (!installed) {
    log.warn(installed.error().within("cannot install the merge driver").describe());
  }
  return Setup{stubs, installed.value_or(false)};
}

Command setup_command() {
  const auto project = std::make_shared<Path>();
  return {"setup",
          "Install this clone's merge driver for scenes, and the Lua stubs for a code editor",
          {project_option(*project)},
          [project](const Context& context) -> Result<Outcome> {
            const auto [stubs, merges] = HELIO_TRY(set_up(*project, context));
            return Outcome{
                Value::Object{{"stubs", stubs.string()}, {"merge_driver", merges}},
                text("wrote {}\n{}\n", stubs.string(),
                     merges ? "git merges scenes by node and property"
                            : "no merge driver is installed; run this again in a git repository")};
          }};
}

}  // namespace helio::detail
