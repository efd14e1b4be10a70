// Seeded random edits, moves and deletions. After each, the cook's result must be that of a clean
// cook, and what it cooked must be what a model of the project, kept here, says has changed.
#include <map>
#include <set>

#include "helio/core/random.hpp"
#include "tests/cook/support/test_models.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

using Files = std::map<std::string, std::string>;

/// Each file names the others as `assets/…` or, in a model, as a URI.
class RandomProject : public TestProject {
 public:
  explicit RandomProject(std::uint64_t seed) : random_{seed} {
    for (const std::string_view kind : kinds) {
      for (int number = 0; number < 3; ++number) {
        edit(text("assets/{}{}", number, kind), kind);
      }
    }
  }

  void change() {
    const std::string_view kind = kinds[random_.below(kinds.size())];
    const std::string one = pick(kind);
    const std::string other = pick(kind);
    const bool has_sidecar = stamp_of(*this / (one + ".meta")).has_value();
    const std::uint64_t action = stamp_of(*this / one) ? random_.below(10) : 9;
    if (action == 0) {
      must(remove_path(*this / one));
    } else if (action == 1) {
      must(remove_path(*this / one));
      must(remove_path(*this / (one + ".meta")));
    } else if (action == 2 && has_sidecar) {
      move_with_sidecar(one, other);
    } else if (action == 3) {
      move(one, other);
    } else if (action == 4) {
      write(one, read(one));
    } else if (action == 5 && kind == ".wav" && has_sidecar) {
      const std::string sidecar = read(one + ".meta");
      const bool mono = sidecar.contains("\"mono\": true");
      write(one + ".meta",
            replaced(sidecar, text("\"mono\": {}", mono), text("\"mono\": {}", !mono)));
    } else if (action == 6 && random_.below(2) == 0) {
      write(one, "broken");
    } else {
      edit(one, kind);
    }
  }

  [[nodiscard]] Files sources() const {
    Files files;
    for (const std::string& name : must(list_files(*this / "assets"))) {
      files["assets/" + name] = read("assets/" + name);
    }
    return files;
  }

  /// The catalog, and the bytes of each file that it names.
  [[nodiscard]] Files result() const {
    Files files{{"catalog", catalog()}};
    for (const AssetRecord* const asset : store->catalog().all()) {
      files[asset->path] = read(".helio/cooked/" + to_hex(asset->content));
    }
    return files;
  }

 private:
  static constexpr std::array<std::string_view, 7> kinds = {".png",  ".wav", ".csv",  ".bin",
                                                            ".gltf", ".lua", ".scene"};

  std::string pick(std::string_view kind) { return text("assets/{}{}", random_.below(4), kind); }

  void edit(const std::string& file, std::string_view kind) {
    const auto level = static_cast<std::uint8_t>(random_.below(256));
    if (kind == ".png") {
      write(file, grey_png(level));
    } else if (kind == ".wav") {
      write(file, wav_file(2, {level, 1}));
    } else if (kind == ".csv") {
      write(file, text("level\n{}\n", level));
    } else if (kind == ".bin") {
      write(file, bytes_of({static_cast<float>(-level)}) + square_buffer().substr(4));
    } else if (kind == ".lua") {
      write(file,
            text("return {{ {}, asset('{}') }}", level, pick(level % 2 == 0 ? ".wav" : ".csv")));
    } else if (kind == ".gltf") {
      const std::string look = text(
          R"(, "materials": [{{"{}Texture": {{"index": 0}}}}], "textures": [{{"source": 0}}],
             "images": [{{"uri": "{}"}}])",
          level % 2 == 0 ? "normal" : "emissive", pick(".png").substr(7));
      write(file, replaced(square_gltf(R"(, "material": 0)", look), "square.bin",
                           pick(".bin").substr(7)));
    } else if (level % 3 == 0) {
      write_scene(file, text(R"({{"uid": "p", "prefab": "{}"}})",
                             pick(level % 2 == 0 ? ".scene" : ".gltf")));
    } else {
      const std::string texture = pick(".png");
      write_scene(file, text(R"({{"uid": "w", "components": {{"Shape": {{"texture": "{}"}},
                                 "Scripts": [{{"asset": "{}"}}]}}}})",
                             texture, pick(".lua")));
    }
  }

  Random random_;
};

/// What can matter to each file's import, found by reading the sources as text.
class ProjectModel {
 public:
  ProjectModel(Files files, const Catalog& catalog) : files_(std::move(files)) {
    for (const auto& [path, content] : files_) {
      if (const auto sidecar = files_.find(path + ".meta"); sidecar != files_.end()) {
        const std::size_t digits = sidecar->second.find("\"guid\": \"") + 9;
        path_of_[sidecar->second.substr(digits, 16)] = path;
        guid_of_[path] = sidecar->second.substr(digits, 16);
      }
      if (catalog.find(path) != nullptr) {
        cooked_.insert(path);
      }
    }
  }

  /// By GUID, for each file that cooked: all that its import depends on.
  [[nodiscard]] Files inputs() const {
    Files all;
    for (const std::string& path : cooked_) {
      all[guid_of_.at(path)] = inputs_of(path);
    }
    return all;
  }

  [[nodiscard]] const std::string& path_of(const std::string& guid) const {
    return path_of_.at(guid);
  }

 private:
  /// The paths that a file's text gives, and where each leads.
  [[nodiscard]] Files references(const std::string& path) const {
    Files found;
    for (const std::string_view kind :
         {".png", ".wav", ".csv", ".bin", ".gltf", ".lua", ".scene"}) {
      for (int number = 0; number < 4; ++number) {
        const std::string name = text("assets/{}{}", number, kind);
        if (files_.at(path).contains(name.substr(7))) {
          const auto moved = path_of_.find(to_hex(derive_guid(name).value));
          const auto noted = std::ranges::find_if(path_of_, [&](const auto& file) {
            return files_.at(file.second + ".meta").contains(name);
          });
          found[name] = files_.contains(name)     ? name
                        : noted != path_of_.end() ? noted->second
                        : moved != path_of_.end() ? moved->second
                                                  : name;
        }
      }
    }
    return found;
  }

  [[nodiscard]] std::string inputs_of(const std::string& path) const {
    std::string inputs = files_.at(path);
    inputs += files_.at(path + ".meta").contains("\"mono\": true") ? "mono" : "";
    if (path.ends_with(".lua")) {
      inputs += path;  // Its errors name it.
    }
    for (const auto& [written, target] : references(path)) {
      if (target.ends_with(".bin")) {
        inputs += files_.at(target);
      } else if (path.ends_with(".gltf")) {
        inputs += guid_of_.at(target);
      } else {
        // A path that is out of date gets a warning, which names the new one.
        inputs +=
            guid_of_.at(target) + target + (target.ends_with(".scene") ? inputs_of(target) : "");
      }
    }
    return path.ends_with(".png") ? inputs + uses_of(path) : inputs;
  }

  [[nodiscard]] std::string uses_of(const std::string& image) const {
    std::set<bool> uses;
    for (const std::string& user : cooked_) {
      for (const auto& [written, target] : references(user)) {
        if (user.ends_with(".gltf") && target == image) {
          uses.insert(files_.at(user).contains("normalTexture"));
        }
      }
    }
    return text("{} {}", uses.contains(true), uses.contains(false));
  }

  Files files_;
  Files path_of_;
  Files guid_of_;
  std::set<std::string> cooked_;
};

class CookIncremental : public ::testing::TestWithParam<std::uint64_t> {};

TEST_P(CookIncremental, AfterAnyChangesItEqualsACleanCookAndCooksNothingElse) {
  RandomProject project(GetParam());
  Files before;
  std::size_t spared = 0;
  for (int step = 0; step < 60; ++step) {
    SCOPED_TRACE(step);
    project.change();
    if (step % 4 == 0) {
      project.change();
    }
    const Paths cooked = project.cook(1 + step % 2).cooked_paths;
    const ProjectModel model(project.sources(), project.store->catalog());
    const Files now = model.inputs();
    std::set<std::string> changed;
    for (const auto& [guid, inputs] : now) {
      if (before[guid] != inputs) {
        changed.insert(model.path_of(guid));
      }
    }
    ASSERT_EQ(cooked, Paths(changed.begin(), changed.end()));
    spared += now.size() - changed.size();
    before = now;

    // Once more, as the first may have said what it did about a copy or a move.
    ASSERT_EQ(project.cook().cooked_paths, Paths{});
    const Files incremental = project.result();
    const std::string said = project.said;
    project.move(".helio", ".kept");
    project.cook(4);
    ASSERT_EQ(project.result(), incremental);
    ASSERT_EQ(project.said, said);
    must(remove_path(project / ".helio"));
    project.move(".kept", ".helio");
  }
  EXPECT_GT(spared, 300);
}

INSTANTIATE_TEST_SUITE_P(Seeds, CookIncremental, ::testing::Range<std::uint64_t>(1, 5));

}  // namespace
}  // namespace helio::testing
