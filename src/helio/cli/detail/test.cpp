#include <ranges>

#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/cook.hpp"
#include "helio/command/options.hpp"
#include "helio/command/picture_options.hpp"
#include "helio/player/testing/suite.hpp"

namespace helio::detail {
namespace {

struct TestArguments {
  TestOptions options;
  Path junit;
  Path scene;
  bool verbose = false;
  std::optional<std::uint64_t> monkeys;
  std::optional<std::uint64_t> ticks;
  std::optional<std::int64_t> seed;
};

/// Each on a line of its own, indented.
std::string indented(std::string_view lines) {
  std::string all;
  for (const auto line : std::views::split(lines, '\n')) {
    all.append("\n    ").append(std::string_view(line));
  }
  return all;
}

void log_result(const TestResult& test, const TestArguments& given, Log& log) {
  const std::string name = text("{}: {}", test.file, printable(test.name));
  const std::string output = test.output.substr(0, test.output.size() - 1);
  if (!test.failure) {
    const std::string quits = test.quits == 0
                                  ? ""
                                  : text("; the game quit {}, and was started again",
                                         test.quits == 1 ? "once" : text("{} times", test.quits));
    log.info(text("passed  {} ({} ticks, {:.2f} s{}){}", name, test.ticks, test.seconds, quits,
                  given.verbose ? indented(output) : ""));
    return;
  }
  std::string details = *test.failure;
  if (!test.output.empty()) {
    details += "\nit logged:\n" + output;
  }
  if (!test.recording.empty()) {
    details += text("\nto see it: helio replay {} {}", given.options.project.string(),
                    test.recording.string());
  }
  log.fault({.message = name + " failed" + indented(details)});
}

Outcome describe_tests(std::span<const TestResult> results) {
  Value::Array tests;
  std::size_t failed = 0;
  for (const TestResult& test : results) {
    failed += test.failure ? 1 : 0;
    tests.emplace_back(Value::Object{
        {"file", test.file},
        {"name", test.name},
        {"failure", test.failure ? Value(*test.failure) : Value()},
        {"recording", test.recording.empty() ? Value() : Value(test.recording.string())},
        {"ticks", test.ticks},
        {"quits", test.quits},
        {"seconds", test.seconds}});
  }
  const std::size_t passed = results.size() - failed;
  return {Value::Object{{"passed", passed}, {"failed", failed}, {"tests", std::move(tests)}},
          text("{} passed, {} failed\n", passed, failed)};
}

Result<Outcome> test_project(const TestArguments& given, const Context& context) {
  Log& log = context.console.log();
  TestOptions options = given.options;
  JobPool jobs(options.threads);
  HELIO_TRY(read_file(options.project / "helio.json"));
  options.content = HELIO_TRY(cooked_content(options.project, jobs, context, "be tested"));
  options.pipeline_file = pipeline_file_for(options.project);
  options.game = context.game;
  options.report = [&](const TestResult& test) { log_result(test, given, log); };
  const std::vector<TestResult> results = HELIO_TRY(
      given.monkeys
          ? run_monkeys(options,
                        {*given.monkeys, given.ticks.value_or(MonkeyOptions().ticks),
                         given.seed.value_or(0), path_in_project(options.project, given.scene)})
          : run_tests(options, HELIO_TRY(IdleEngine::start(log, jobs, context.game))->registry()));
  if (results.empty() && !options.filter.empty()) {
    return fail("no test has \"{}\" in its name", options.filter);
  }
  if (results.empty()) {
    log.warn("the project has no tests; they are Lua files in tests/");
  }
  if (const Status written =
          given.junit.empty() ? Status() : write_file(given.junit, junit_report(results));
      !written) {
    log.fault(written.error());
  }
  return describe_tests(results);
}

}  // namespace

Command test_command() {
  const auto given = std::make_shared<TestArguments>();
  TestOptions& options = given->options;
  const auto set_filter = [&options](std::string_view words) {
    options.filter = words;
    return Status();
  };
  const auto check = [given]() -> Status {
    if (given->monkeys &&
        (given->options.update || !given->options.filter.empty() || given->verbose)) {
      return fail("--monkey runs no Lua tests, so it takes no --filter, --update or --verbose");
    }
    if (!given->monkeys && (given->ticks || given->seed || !given->scene.empty())) {
      return fail("--ticks, --seed and --scene are for --monkey; a test has its own");
    }
    return {};
  };
  constexpr std::int64_t highest_seed = std::int64_t{1} << 53;
  return {
      "test",
      "Run the project's tests",
      {project_option(options.project),
       {"--filter", "TEXT", "Only those that have this in their file or their name", set_filter},
       path_option("--junit", "FILE", "Write the results as JUnit XML", given->junit),
       flag_option("--update", "Take screenshots as the ones to compare with", options.update),
       flag_option("--verbose", "Show what tests that pass have printed", given->verbose),
       threads_option(options.threads),
       number_option("--monkey", "N", "In place of the tests, play N runs at random",
                     std::uint64_t{1}, std::uint64_t{1'000'000}, given->monkeys),
       number_option("--ticks", "N", "Of each of those (default 3600)", std::uint64_t{1},
                     std::uint64_t{10'000'000}, given->ticks),
       number_option("--seed", "N", "Of the first of those (default 0)", -highest_seed,
                     highest_seed, given->seed),
       path_option("--scene", "PATH", "That those start with", given->scene)},
      [given](const Context& context) { return test_project(*given, context); },
      check};
}

}  // namespace helio::detail
