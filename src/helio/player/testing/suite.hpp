// `helio test`: a project's Lua tests, and random play. Each test has a game and a Lua state of its
// own, so they run side by side.
#pragma once

#include "helio/player/engine.hpp"

namespace helio {

struct TestResult {
  std::string file;
  std::string name;
  std::optional<std::string> failure;
  std::string output;  ///< What it and its game logged.
  Path recording;      ///< Of a failure, if it had started a game.
  std::uint64_t ticks = 0;
  double seconds = 0;
  std::uint64_t quits = 0;  ///< How often the monkey had to start the game again.
};

struct TestOptions {
  Path project;
  Path content;         ///< The project's cooked folder.
  std::string filter;   ///< A part of `file: name`.
  bool update = false;  ///< Screenshots replace those that they are compared with.
  unsigned threads = 1;
  Path pipeline_file;
  GameModules game;
  /// Gets each result as it comes, from one thread at a time.
  std::function<void(const TestResult&)> report;

  /// Where failures leave their recordings and pictures.
  [[nodiscard]] Path results_folder() const { return project / ".helio/tests"; }
};

/// In the order of their files, and as written.
Result<std::vector<TestResult>> run_tests(const TestOptions& options, const Registry& registry);

struct MonkeyOptions {
  std::uint64_t runs = 1;
  std::uint64_t ticks = 3600;
  std::int64_t first_seed = 0;
  std::string scene;  ///< Empty for the start scene.
};

/// One for each seed. The first run that meets a fault leaves the shortest recording that was found
/// for it.
Result<std::vector<TestResult>> run_monkeys(const TestOptions& options,
                                            const MonkeyOptions& monkey);

/// In JUnit's XML, as CI services read it.
std::string junit_report(std::span<const TestResult> results);

}  // namespace helio
