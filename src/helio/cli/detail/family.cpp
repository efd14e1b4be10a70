#include "helio/cli/detail/family.hpp"

#include "helio/core/json.hpp"
#include "helio/platform/process.hpp"
#include "helio/platform/programs.hpp"

namespace helio::detail {
namespace {

constexpr std::string_view editor_suffix = "-editor";

}  // namespace

Path command_program() {
  const std::string own = own_program().string();
  const Path starter = own.ends_with(editor_suffix) ? own.substr(0, own.rfind('-')) : "";
  return stamp_of(starter) ? starter : Path(own);
}

Path editor_program() {
  return command_program() += editor_suffix;
}

Path player_kit() {
  const Path program = command_program();
  return program.parent_path().parent_path() / "share/helio/players" / program.filename();
}

Status hand_over(const Path& project, std::span<const char* const> arguments) {
  // What is wrong with the file, the command itself says.
  const Result<Value> settings = read_file(project / "helio.json").and_then([](ByteSpan bytes) {
    return parse_json(as_text(bytes), {});
  });
  const Value* const named = settings ? settings->find("program") : nullptr;
  const auto* const path = named != nullptr ? named->as<std::string>() : nullptr;
  if (path == nullptr || path->empty()) {
    return {};
  }
  const Path program = std::filesystem::absolute(project / *path);
  if (!stamp_of(program)) {
    return fail_at("helio.json", named->place, "program: there is no {}; build it first", *path);
  }
  if (equivalent(program, command_program())) {
    return {};
  }
  constexpr const char* mark = "HELIO_HANDED_OVER_TO";
  if (environment_variable(mark) == program.string()) {
    return fail_at("helio.json", named->place, "program: {} has no modules of its own", *path);
  }
  set_environment_variable(mark, program.string());
  return Failure(replace_process(program, arguments));
}

}  // namespace helio::detail
