#include "helio/command/shipped.hpp"

#include "helio/asset/mounts.hpp"
#include "helio/command/bug_report.hpp"
#include "helio/command/options.hpp"
#include "helio/command/picture_options.hpp"
#include "helio/command/playing.hpp"
#include "helio/command/program.hpp"
#include "helio/platform/programs.hpp"
#include "helio/platform/user_file.hpp"

namespace helio {
namespace detail {
namespace {

Result<Outcome> play_shipped(Arguments given, std::optional<BugReport>& report,
                             const Context& context) {
  const std::vector<Path> packs = HELIO_TRY(shipped_packs(given.project.parent_path()));
  RunOptions& run = given.run;
  run.mounts.insert_range(run.mounts.begin(), packs | std::views::drop(1));
  Mounts content;
  HELIO_TRY(content.mount(packs));
  const std::string name = HELIO_TRY(content.read_catalog()).project_name;
  const Path home = run.user_folder.empty() && !run.headless ? user_folder(name) : run.user_folder;
  if (!home.empty() && run.replay.empty()) {
    if (Result<BugReport> started = BugReport::start(home, name, HELIO_TRY(content.version()))) {
      report.emplace(*std::move(started));
      run.record = run.record.empty() ? report->recording() : run.record;
    } else {
      context.console.log().warn(started.error().within("a crash will leave no report").describe());
    }
  }
  run.pipeline_file = cached_pipelines(own_program().filename().string());
  JobPool jobs(given.threads);
  return play_content(given.project, given, jobs, context);
}

}  // namespace
}  // namespace detail

int run_shipped_game(std::span<const char* const> arguments, const GameModules& game) {
  using namespace detail;
  Arguments given{.project = shipped_pack(own_program().parent_path(), 0)};
  std::vector<Option> options = run_options(given);
  std::erase_if(options, [](const Option& option) {
    return option.name == "PROJECT" || option.name == "--reload";
  });
  options.push_back(
      path_option("--replay", "FILE", "Play a recording, and check its hashes", given.run.replay));
  options.append_range(seek_options(given));
  const auto check = [&]() -> Status {
    if ((given.to || given.run.from) && given.run.replay.empty()) {
      return fail("--from and --to are for --replay");
    }
    return check_options(given);
  };
  std::optional<BugReport> report;
  const auto run = [&](const Context& context) { return play_shipped(given, report, context); };
  const int status = run_program_commands({own_program().filename().string(),
                                           "A game made with helio.",
                                           {{"", "", std::move(options), run, check}}},
                                          arguments, game);
  if (report && status == 0) {
    report->discard();
  }
  return status;
}

Path shipped_pack(const Path& folder, std::size_t number) {
  return folder / (number == 0 ? "game.pack" : text("patch-{}.pack", number));
}

std::set<std::size_t> shipped_patches(const Path& folder) {
  std::set<std::size_t> numbers;
  std::error_code missing;
  for (const Path& file : std::filesystem::directory_iterator(folder, missing)) {
    const std::string stem = file.stem().string();
    const auto number =
        detail::parse_number<std::size_t>(stem.substr(stem.find('-') + 1), 1, SIZE_MAX);
    if (number && file == shipped_pack(folder, *number)) {
      numbers.insert(*number);
    }
  }
  return numbers;
}

Result<std::vector<Path>> shipped_packs(const Path& folder) {
  std::vector packs = {shipped_pack(folder, 0)};
  if (!stamp_of(packs.front())) {
    return fail_at(packs.front().string(), {}, "this is missing; `helio export` writes it");
  }
  for (const std::size_t number : shipped_patches(folder)) {
    if (number != packs.size()) {
      return fail_at(shipped_pack(folder, packs.size()).string(), {},
                     "this is missing, and {} needs it", shipped_pack({}, number).string());
    }
    packs.push_back(shipped_pack(folder, number));
  }
  return packs;
}

}  // namespace helio
