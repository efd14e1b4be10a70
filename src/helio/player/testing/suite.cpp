#include "helio/player/testing/suite.hpp"

#include "helio/player/testing/side_by_side.hpp"
#include "helio/player/testing/test_game.hpp"
#include "helio/script/test_file.hpp"

namespace helio {
namespace {

/// For files, with a number where two tests would have the same.
std::string unique_stem(const TestResult& test, std::set<std::string>& taken) {
  constexpr std::size_t longest = 100;
  std::string stem;
  for (const char letter : text("{} {}", Path(test.file).stem().string(), test.name)) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
      stem += letter;
    } else if (!stem.ends_with('-') && !stem.empty()) {
      stem += '-';
    }
  }
  stem.resize(std::min(stem.find_last_not_of('-') + 1, longest));
  std::string unique = stem;
  for (int number = 2; unique.empty() || !taken.insert(unique).second; ++number) {
    unique = text("{}_{}", stem, number);
  }
  return unique;
}

/// With no `name`, only the file's top level.
Result<std::vector<std::string>> run_in(detail::TestGame& game, const std::string& file,
                                        const std::optional<std::string>& name,
                                        const Registry& registry) {
  return run_test_file(file, name, registry, std::bind_front(&detail::TestGame::obey, &game));
}

}  // namespace

Result<std::vector<TestResult>> run_tests(const TestOptions& options, const Registry& registry) {
  HELIO_TRY(remove_path(options.results_folder()));
  const Path folder = options.project / "tests";
  std::vector<TestResult> results;
  for (const std::string& name :
       is_folder(folder) ? HELIO_TRY(list_files(folder)) : std::vector<std::string>()) {
    if (!name.ends_with(".lua")) {
      continue;
    }
    const std::string file = "tests/" + name;
    detail::TestGame game(options, {});
    const Result<std::vector<std::string>> tests = run_in(game, file, {}, registry);
    if (!tests) {  // Whatever the filter, since it may have hidden a test that fits.
      results.push_back({file, "the file loads", tests.error().describe()});
    }
    for (const std::string& test : tests.value_or(std::vector<std::string>())) {
      if (text("{}: {}", file, test).contains(options.filter)) {
        results.push_back({file, test});
      }
    }
  }
  std::vector<std::string> stems;
  stems.reserve(results.size());
  std::set<std::string> taken;
  for (const TestResult& result : results) {
    stems.push_back(unique_stem(result, taken));
  }
  detail::run_side_by_side(options, results, [&](std::size_t index) {
    if (TestResult& result = results[index]; !result.failure) {
      detail::TestGame game(options, options.results_folder() / (stems[index] + ".rec"));
      const auto ran = run_in(game, result.file, result.name, registry);
      result.failure = ran ? std::nullopt : std::optional(ran.error().describe());
      game.finish(result);
    }
  });
  return results;
}

}  // namespace helio
