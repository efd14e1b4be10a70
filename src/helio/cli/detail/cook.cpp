#include "helio/cli/detail/cook.hpp"

#include "helio/cli/detail/options.hpp"

namespace helio::detail {

Result<CookReport> cook(const Path& project, JobPool& jobs, const Context& context) {
  Log& log = context.console.log();
  const auto engine = HELIO_TRY(IdleEngine::start(log, jobs, context.game));
  return cook_project(project, engine->registry(), jobs, log,
                      {.progress = [&](std::size_t done, std::size_t total) {
                        context.console.show_progress("cooking", done, total);
                      }});
}

Command cook_command() {
  struct Arguments {
    Path project;
    unsigned threads = 1;
  };
  const auto given = std::make_shared<Arguments>();
  return {"cook",
          "Import the project's files that changed",
          {project_option(given->project), threads_option(given->threads)},
          [given](const Context& context) -> Result<Outcome> {
            JobPool jobs(given->threads);
            const CookReport report = HELIO_TRY(cook(given->project, jobs, context));
            const std::vector<std::string>& paths = report.cooked_paths;
            return Outcome{
                Value::Object{{"cooked", paths.size()},
                              {"up_to_date", report.up_to_date},
                              {"failed", report.failed},
                              {"cooked_paths", Value::Array(paths.begin(), paths.end())}},
                text("{} cooked, {} up to date, {} failed\n", paths.size(), report.up_to_date,
                     report.failed)};
          }};
}

}  // namespace helio::detail
