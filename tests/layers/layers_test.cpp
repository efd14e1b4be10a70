// The layers of docs/architecture.md, held to the includes of the source.
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

using Names = std::vector<std::string_view>;

/// A module may include these, and what they in turn may.
const std::map<std::string_view, Names> uses = {
    {"core", {}},
    {"platform", {"core"}},
    {"jobs", {"platform"}},
    {"ecs", {"jobs"}},
    {"asset", {"jobs"}},
    {"gpu", {"jobs"}},
    {"sim", {"ecs"}},
    {"scene", {"sim", "asset"}},
    {"input", {"scene"}},
    {"ui", {"input"}},
    {"physics", {"scene"}},
    {"anim", {"scene"}},
    {"audio", {"scene"}},
    {"nav", {"scene"}},
    {"script", {"scene"}},
    {"render", {"scene", "gpu"}},
    {"player", {"ui", "physics", "anim", "audio", "nav", "script", "render"}},
    {"cook", {"ui", "physics", "anim", "audio", "nav", "script"}},
    {"document", {"cook"}},
    {"command", {"player"}},
    {"cli", {"command", "document"}},
    {"editor", {"cli"}},
};

/// The only modules that may include headers which start like this.
const std::map<std::string_view, Names> confined = {
    {"SDL3/", {"platform"}},
    {"sys/", {"platform"}},
    {"unistd.h", {"platform"}},
    {"fcntl.h", {"platform"}},
    {"Jolt/", {"physics"}},
    {"lua", {"script"}},
    {"vulkan/", {"gpu", "render"}},
    {"CLI/", {"command"}},
    {"nlohmann/", {"core"}},
    {"sndfile", {"audio", "cook"}},
    {"png.h", {"cook"}},
    {"turbojpeg", {"cook"}},
    {"webp/", {"cook"}},
    {"assimp/", {"cook"}},
    {"draco/", {"cook"}},
    {"meshoptimizer", {"cook"}},
    {"curl/", {"cook"}},
    {"shaderc/", {"cook"}},
    {"freetype/", {"ui"}},
    {"hb.h", {"ui"}},
    {"unicode/", {"ui"}},
    {"imgui", {"editor"}},
};

bool reaches(std::string_view from, std::string_view to) {
  return from == to ||
         std::ranges::any_of(uses.at(from), [&](auto below) { return reaches(below, to); });
}

bool allowed(std::string_view module, std::string_view header) {
  constexpr std::string_view own = "helio/";
  if (header.contains("..")) {
    return false;
  }
  if (header.starts_with(own)) {
    const std::string_view other =
        header.substr(own.size(), header.find('/', own.size()) - own.size());
    return other == module || (reaches(module, other) && !header.contains("/detail/"));
  }
  return std::ranges::all_of(confined, [&](const auto& rule) {
    return !header.starts_with(rule.first) || std::ranges::contains(rule.second, module);
  });
}

/// One line for each include that crosses the layers.
std::string crossings(const Path& sources) {
  std::string found;
  for (const std::string& file : must(list_files(sources))) {
    const std::string module = file.substr(0, file.find('/'));
    if (!uses.contains(module)) {
      found += file + " is in no layer\n";
      continue;
    }
    std::istringstream lines{std::string(as_text(must(read_file(sources / file))))};
    for (std::string line; std::getline(lines, line);) {
      std::erase(line, ' ');
      constexpr std::string_view directive = "#include";
      if (line.starts_with(directive) && !file.ends_with("CMakeLists.txt")) {
        const std::size_t start = directive.size() + 1;
        const std::string header = line.substr(start, line.find_first_of("\">", start) - start);
        found += allowed(module, header) ? "" : text("{} includes {}\n", file, header);
      }
    }
  }
  return found;
}

TEST(Layers, NoIncludeCrossesThem) {
  EXPECT_EQ(crossings(source_folder() / "src/helio"), "");
}

TEST(Layers, EachKindOfCrossingIsFound) {
  const Folder folder;
  folder.write("audio/sideways.cpp", "#include \"helio/physics/physics.hpp\"\n");
  folder.write("core/upwards.hpp", "#  include <helio/ecs/world.hpp>\n");
  folder.write("ecs/fine.cpp", "#include \"helio/core/type.hpp\"\n#include <vector>\n");
  folder.write("ecs/private.cpp", "#include \"helio/jobs/detail/job_queue.hpp\"\n");
  folder.write("ecs/relative.cpp", "#include \"../sim/loop.hpp\"\n");
  folder.write("input/library.cpp", "#include <SDL3/SDL.h>\n");
  folder.write("player/tool.cpp", "#include \"helio/cook/cook.hpp\"\n");
  folder.write("stray/file.cpp", "");
  EXPECT_EQ(crossings(folder.path()),
            "audio/sideways.cpp includes helio/physics/physics.hpp\n"
            "core/upwards.hpp includes helio/ecs/world.hpp\n"
            "ecs/private.cpp includes helio/jobs/detail/job_queue.hpp\n"
            "ecs/relative.cpp includes ../sim/loop.hpp\n"
            "input/library.cpp includes SDL3/SDL.h\n"
            "player/tool.cpp includes helio/cook/cook.hpp\n"
            "stray/file.cpp is in no layer\n");
}

}  // namespace
}  // namespace helio::testing
