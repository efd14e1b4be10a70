// `run`, and `replay`, which is a run that a recording feeds.
#include "helio/cli/detail/run.hpp"

#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/cook.hpp"
#include "helio/cli/live_cook.hpp"
#include "helio/command/options.hpp"
#include "helio/command/picture_options.hpp"

namespace helio::detail {
namespace {

/// Null if the run does not reload. One that was not asked to goes on without, if it must.
Result<std::unique_ptr<LiveCook>> watch_if_wanted(const Arguments& given, Log& log) {
  if (!given.reload.value_or(!given.run.headless && given.run.replay.empty() &&
                             given.plays_only_sources())) {
    return nullptr;
  }
  auto live = LiveCook::watch(given.project, log);
  if (!live && !given.reload) {
    log.warn(live.error().describe() + "; saved files are not reloaded");
    return nullptr;
  }
  return live;
}

}  // namespace

Result<Outcome> cook_and_play(Arguments given, const Context& context) {
  JobPool jobs(given.threads);
  const std::unique_ptr<LiveCook> live = HELIO_TRY(watch_if_wanted(given, context.console.log()));
  HELIO_TRY(refuse_uncooked(given.run.mounts));
  const Path content =
      HELIO_TRY(cooked_content(given.project, jobs, context, "run", live != nullptr));
  given.run.pipeline_file = pipeline_file_for(given.project);
  if (live) {
    HELIO_TRY(live->start(context, given.threads));
    given.run.recooks = [&live] { return live->take(); };
  }
  return play_content(content, given, jobs, context);
}

Command run_command() {
  const auto given = std::make_shared<Arguments>();
  return {"run", "Play a project", run_options(*given),
          [given](const Context& context) { return cook_and_play(*given, context); },
          [given] { return check_options(*given); }};
}

Command replay_command() {
  const auto given = std::make_shared<Arguments>();
  std::vector<Option> options = run_options(*given);
  options.insert_range(options.begin() + 1, seek_options(*given));
  options.insert(options.begin() + 1,
                 path_option("FILE", "FILE", "What --record wrote", given->run.replay));
  return {"replay", "Play a recording, and check its hashes", std::move(options),
          [given](const Context& context) { return cook_and_play(*given, context); },
          [given] { return check_options(*given); }};
}

}  // namespace helio::detail
