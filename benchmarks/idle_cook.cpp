// A cook of 10,000 assets that finds nothing to do, beside a `stat` of each of their 20,000 files,
// whose paths are known beforehand.
#include <cstdlib>

#include <sys/stat.h>

#include "benchmarks/race.hpp"
#include "helio/cook/cook.hpp"
#include "helio/platform/process.hpp"
#include "helio/scene/node.hpp"

namespace helio::bench {
namespace {

constexpr std::size_t asset_count = 10'000;

std::string path_of(std::size_t index) {
  constexpr std::array extensions = {"ppm", "csv", "lua", "scene"};
  return text("assets/folder{}/asset{}.{}", index / 100, index, extensions[index % 4]);
}

/// Each differs from all others. Each script names the table before it.
std::string content_of(std::size_t index, int version) {
  switch (index % 4) {
    case 0:
      return text("P3 1 1 255 {} {} {}\n", index % 256, index / 256, version);
    case 1:
      return text("index,version\n{},{}\n", index, version);
    case 2:
      return text("return {{ {}, asset('{}') }}", version, path_of(index - 1));
    default:
      return text(R"({{"format": "helio.scene", "version": 1, "nodes": [{{"uid": "{} {}"}}]}})",
                  index, version);
  }
}

}  // namespace

void idle_cook() {
  const TemporaryFolder folder = must(TemporaryFolder::create());
  const Path& project = folder.path();
  must(write_file(project / "helio.json", R"({"format": "helio.project", "version": 1})"));
  std::vector<std::string> files;
  for (std::size_t index = 0; index < asset_count; ++index) {
    must(write_file(project / path_of(index), content_of(index, 0), Durability::Cache));
    files.push_back(project / path_of(index));
    files.push_back(files.back() + ".meta");
  }
  Log log;
  Registry registry;
  registry.component<Transform>();
  const auto cook = [&](unsigned threads, std::size_t changed) {
    JobPool jobs(threads);
    const CookReport report = must(cook_project(project, registry, jobs, log));
    if (report.cooked_paths.size() != changed || report.up_to_date != asset_count - changed) {
      give_up({.message = text("{} assets were cooked", report.cooked_paths.size())});
    }
  };
  cook(processor_count(), asset_count);

  const auto stat_all = [&] {
    for (const std::string& file : files) {
      if (struct stat status{}; stat(file.c_str(), &status) != 0) {
        give_up({file, {}, "it is gone"});
      }
    }
  };
  const std::string command =
      text("exec '{}' cook '{}' >/dev/null", HELIO_PROGRAM, project.string());
  const auto run_command = [&] {
    // NOLINTNEXTLINE(bugprone-command-processor): both paths are this program's own.
    if (std::system(command.c_str()) != 0) {
      give_up({.message = command + " failed"});
    }
  };
  int version = 0;
  const auto edit_one = [&] { must(write_file(project / path_of(1), content_of(1, ++version))); };
  const std::array<Runner, 3> in_process = {{{"stat", stat_all},
                                             {"helio", [&] { cook(1, 0); }},
                                             {"helio", [&] { cook(1, 1); }, edit_one}}};
  const std::vector<double> times = race(in_process, asset_count, 9);
  print_row("Cook 10,000 unchanged, one thread, an asset", times[1], "stat", times[0], 1.0 / 3);
  print_row("The same with one of them changed", times[2], "stat", times[0], 0);

  run_command();  // It has more components, so it cooks the scenes again.
  const std::array<Runner, 2> whole = {{{"stat", stat_all}, {"helio", run_command}}};
  const std::vector<double> whole_times = race(whole, asset_count, 9);
  print_row("Unchanged, as the whole `helio cook` command", whole_times[1], "stat", whole_times[0],
            1.0 / 3);
}

}  // namespace helio::bench
