#include "helio/cli/detail/cook.hpp"

#include "helio/asset/pack.hpp"
#include "helio/cli/detail/commands.hpp"
#include "helio/command/options.hpp"

namespace helio::detail {
namespace {

struct CookArguments {
  Path project;
  unsigned threads = 1;
  bool why = false;
  CookOptions options;
};

Outcome describe_cook(const CookReport& report, bool why) {
  const std::vector<std::string>& paths = report.cooked_paths;
  Value::Object reasons;
  std::string lines;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    reasons.push_back({paths[index], report.reasons[index]});
    lines += why ? text("{}: {}\n", paths[index], report.reasons[index]) : "";
  }
  return {Value::Object{{"cooked", paths.size()},
                        {"up_to_date", report.up_to_date},
                        {"fetched", report.fetched},
                        {"failed", report.failed},
                        {"cooked_paths", Value::Array(paths.begin(), paths.end())},
                        {"reasons", std::move(reasons)}},
          text("{}{} cooked, {} up to date{}, {} failed\n", lines, paths.size(), report.up_to_date,
               report.fetched != 0 ? text(" ({} from the team cache)", report.fetched) : "",
               report.failed)};
}

}  // namespace

CookProgress cook_progress(const Context& context) {
  return [&console = context.console](std::size_t done, std::size_t total) {
    console.show_progress("cooking", done, total);
  };
}

Result<CookReport> cook(const Path& project, JobPool& jobs, const Context& context,
                        CookOptions options) {
  Log& log = context.console.log();
  const auto engine = HELIO_TRY(IdleEngine::start(log, jobs, context.game));
  options.progress = cook_progress(context);
  return cook_project(project, engine->registry(), jobs, log, options);
}

Result<Path> cooked_content(const Path& project, JobPool& jobs, const Context& context,
                            std::string_view verb, bool may_be_broken) {
  if (is_pack(project)) {
    return project;
  }
  const CookReport cooked = HELIO_TRY(cook(project, jobs, context));
  if (!may_be_broken && context.console.log().faults() != 0) {
    return fail("the project cannot {}, as {} of its files failed to cook", verb,
                std::max<std::size_t>(cooked.failed, 1));
  }
  return cooked_folder(project);
}

Command cook_command() {
  const auto given = std::make_shared<CookArguments>();
  CookOptions& options = given->options;
  const auto set_cache = [&options](std::string_view url) -> Status {
    if (!url.starts_with("http://") && !url.starts_with("https://")) {
      return fail("expected an address that starts with http:// or https://");
    }
    options.cache = {std::string(url), environment_variable("HELIO_CACHE_TOKEN").value_or("")};
    return {};
  };
  const auto set_memory = [&options](std::string_view mebibytes) -> Status {
    options.memory_budget = std::uint64_t{HELIO_TRY(parse_number(mebibytes, 1U, 1U << 24))} << 20;
    return {};
  };
  return {"cook",
          "Import the project's files that changed",
          {project_option(given->project),
           threads_option(given->threads),
           {"--cache", "URL", "Share results with a team; the token is in HELIO_CACHE_TOKEN",
            set_cache},
           {"--memory", "MIB", "For the imports that run at once (default 4096)", set_memory},
           flag_option("--why", "Say why each file was cooked", given->why)},
          [given](const Context& context) -> Result<Outcome> {
            JobPool jobs(given->threads);
            return describe_cook(HELIO_TRY(cook(given->project, jobs, context, given->options)),
                                 given->why);
          }};
}

}  // namespace helio::detail
