#include "helio/document/merge.hpp"

#include "helio/cli/detail/commands.hpp"
#include "helio/command/options.hpp"

namespace helio::detail {
namespace {

struct MergeArguments {
  Path base;
  Path ours;
  Path theirs;
  std::string name;
};

Result<Outcome> merge_files(const MergeArguments& given, const Context& context) {
  using namespace editing;
  JobPool jobs(1);
  Log& log = context.console.log();
  const auto engine = HELIO_TRY(IdleEngine::start(log, jobs, context.game));
  const CanonicalForm form(engine->registry());
  const std::string name = given.name.empty() ? given.ours.string() : given.name;
  const auto read = [&](const Path& file, std::string_view side) -> Result<Table> {
    const Bytes bytes = HELIO_TRY(read_file(file));
    // Git gives an empty base for a file that both sides have added.
    return bytes.empty() && side == "base"
               ? Table()
               : read_scene(as_text(bytes),
                            given.name.empty() ? file.string() : text("{} ({})", name, side), form);
  };
  const Table base = HELIO_TRY(read(given.base, "base"));
  const Table ours = HELIO_TRY(read(given.ours, "ours"));
  const Table theirs = HELIO_TRY(read(given.theirs, "theirs"));
  const Merged merged = merge(base, ours, theirs, form);
  HELIO_TRY(write_file(given.ours, write_scene(merged.table)));
  for (const Value& conflict : merged.conflicts) {
    log.fault({name, {}, describe_conflict(conflict)});
  }
  if (!merged.conflicts.empty()) {
    log.info(text(R"({}: both sides are listed under "conflicts"; choose in `helio edit`)", name));
  }
  return Outcome{Value::Object{{"conflicts", merged.conflicts}}};
}

}  // namespace

Command merge_command() {
  const auto given = std::make_shared<MergeArguments>();
  return {"merge",
          "Merge two versions of a scene, as git's merge driver",
          {path_option("BASE", "FILE", "What both started from", given->base),
           path_option("OURS", "FILE", "One version; it is replaced by the result", given->ours),
           path_option("THEIRS", "FILE", "The other", given->theirs),
           {"--name", "PATH", "What messages call the file",
            [given](std::string_view name) {
              given->name = name;
              return Status();
            }}},
          [given](const Context& context) { return merge_files(*given, context); }};
}

}  // namespace helio::detail
