// The project as a whole: what is cooked when.
#include <thread>

#include "helio/asset/table_data.hpp"
#include "helio/cook/detail/budget.hpp"
#include "helio/cook/detail/cache.hpp"
#include "helio/cook/importer.hpp"
#include "helio/core/random.hpp"
#include "tests/cook/small_project.hpp"
#include "tests/cook/support/test_models.hpp"
#include "tests/support/child.hpp"

namespace helio::testing {
namespace {

TEST_F(Cook, ListsEachAssetWithWhatItNeeds) {
  EXPECT_EQ(must_cook(),
            (Paths{"assets/hum.lua", "assets/hum.wav", "assets/input.json", "assets/main.scene",
                   "assets/props/brick.png", "assets/wall.scene"}));
  EXPECT_EQ(said, "");
  EXPECT_EQ(store->catalog().project_name, "demo");
  Paths needed;
  for (const AssetRecord* asset : store->catalog().needed_by(store->catalog().start_scene)) {
    needed.push_back(asset->path);
  }
  EXPECT_EQ(needed, (Paths{"assets/props/brick.png", "assets/wall.scene", "assets/main.scene"}));
  EXPECT_EQ(record("assets/hum.lua").dependencies, std::vector{derive_guid("assets/hum.wav")});
  EXPECT_TRUE(contains(read("assets/props/brick.png.meta"), to_hex(brick.value)));
}

TEST_F(Cook, CooksOnlyWhatChanged) {
  must_cook();
  const auto stamps = [&] {
    return std::pair(stamp_of(*this / ".helio/cooked/catalog"),
                     stamp_of(*this / "assets/hum.wav.meta"));
  };
  const auto before = stamps();
  EXPECT_EQ(cook().up_to_date, 6);
  EXPECT_EQ(stamps(), before);
  write("assets/hum.wav", wav_file(1, {1, 2, 3}));
  EXPECT_EQ(must_cook(), Paths{});
  write("assets/hum.wav", wav_file(1, {1, 2, 4}));
  EXPECT_EQ(must_cook(), Paths{"assets/hum.wav"});
  write_scene("assets/wall.scene", R"({"uid": "bare"})");
  EXPECT_EQ(must_cook(), (Paths{"assets/main.scene", "assets/wall.scene"}));
  write("assets/hum.wav.meta", replaced(read("assets/hum.wav.meta"), "false", "true"));
  EXPECT_EQ(must_cook(), Paths{"assets/hum.wav"});
}

TEST_F(Cook, AnEditThatKeepsAFilesSizeAndDateIsSeen) {
  must_cook();
  sleep_for(std::chrono::milliseconds(50));  // Stamps are not relied on while they are fresh.
  must_cook();
  const Path file = *this / "assets/hum.wav";
  const auto date = std::filesystem::last_write_time(file);
  must(must(OutputFile::create(file)).append(as_bytes(wav_file(1, {3, 2, 1}))));
  std::filesystem::last_write_time(file, date);
  EXPECT_EQ(must_cook(), Paths{"assets/hum.wav"});
}

TEST_F(Cook, ChangedComponentsCookScenesAgain) {
  must_cook();
  registry.component<Sky>();
  EXPECT_EQ(must_cook(), (Paths{"assets/main.scene", "assets/wall.scene"}));
}

TEST_F(Cook, ANewImporterVersionCooksItsFilesAgain) {
  std::array importers = {cooking::sound_importer(), cooking::texture_importer()};
  JobPool jobs(1);
  KeptLog kept;
  must(cooking::cook_with(importers, path(), registry, jobs, kept.log));
  importers[0].version += "+";
  EXPECT_EQ(must(cooking::cook_with(importers, path(), registry, jobs, kept.log)).cooked_paths,
            Paths{"assets/hum.wav"});
}

TEST_F(Cook, ABadFileFailsAloneUntilItIsMended) {
  must_cook();
  const std::string script = read("assets/hum.lua");
  EXPECT_TRUE(contains(fault_of("assets/hum.lua", "local a = 1\nlocal = 2"), "assets/hum.lua:2"));
  EXPECT_EQ(store->catalog().all().size(), 5);
  EXPECT_EQ(fault_of("assets/hum.lua", "\nreturn asset('assets/hun.wav')"),
            "assets/hum.lua:2:14: there is no file \"assets/hun.wav\"; did you mean "
            "\"assets/hum.wav\"?\n");
  write("assets/hum.lua", script);
  EXPECT_EQ(must_cook(), Paths{"assets/hum.lua"});
  EXPECT_TRUE(contains(fault_of("assets/input.json", R"({"actions": {"jump": ["key/spaec"]}})"),
                       "assets/input.json:1:23"));
}

TEST_F(Cook, ADeletedFileFailsWhatRefersToIt) {
  must_cook();
  must(remove_path(*this / "assets/props"));
  EXPECT_EQ(cook().failed, 2);
  EXPECT_EQ(said,
            "assets/wall.scene:2:53: node \"wall\": Shape.texture: there is no file "
            "\"assets/props/brick.png\"\n");
}

TEST_F(Cook, TheProjectFileIsChecked) {
  JobPool jobs(1);
  KeptLog kept;
  const auto error = [&] { return error_of(cook_project(path(), registry, jobs, kept.log)); };
  const std::string good = read("helio.json");
  EXPECT_TRUE(
      contains(fault_of("helio.json", replaced(good, "main", "mian")),
               "helio.json:2:44: start_scene: there is no file \"assets/mian.scene\"; did"));
  write("helio.json", replaced(good, "name", "nane"));
  EXPECT_EQ(error(), "helio.json:1:43: unknown field \"nane\"; did you mean \"name\"?");
  write("helio.json", replaced(good, "1", "2"));
  EXPECT_TRUE(contains(error(), "update helio"));
  must(remove_path(*this / "helio.json"));
  EXPECT_TRUE(contains(error(), "helio.json: cannot read"));
}

TEST_F(Cook, ABadSidecarIsReportedAndKept) {
  must_cook();
  const std::string good = read("assets/hum.wav.meta");
  EXPECT_TRUE(contains(fault_of("assets/hum.wav.meta", replaced(good, "mono", "momo")),
                       "hum.wav.meta:6:5: settings: unknown field \"momo\"; did you mean"));
  EXPECT_TRUE(contains(fault_of("assets/hum.wav.meta", "<<<<<<< HEAD\n"), "merge conflict"));
  EXPECT_EQ(read("assets/hum.wav.meta"), "<<<<<<< HEAD\n");
}

TEST_F(Cook, AnyDamageToTheCacheIsRepaired) {
  must_cook();
  const std::string clean = catalog();
  const auto expect_repaired = [&] {
    must_cook();
    EXPECT_EQ(catalog(), clean);
    for (const AssetRecord* asset : store->catalog().all()) {
      EXPECT_EQ(error_of(store->load(asset->guid, {})), "(no error)");
    }
  };
  for (const std::string& name : must(list_files(*this / ".helio"))) {
    const std::string file = ".helio/" + name;
    std::string flipped = read(file) + (name == "lock" ? "x" : "");
    flipped[flipped.size() / 2] ^= 1;
    write(file, flipped);
    expect_repaired();
    write(file, "");
    expect_repaired();
    must(remove_path(*this / file));
    must(make_folder(*this / file));
    expect_repaired();
  }
  for (const char* folder : {".helio/cooked", ".helio"}) {
    must(remove_path(*this / folder));
    write(folder, "a file");
    expect_repaired();
  }
}

TEST_F(Cook, TwoAtOnceCookEachFileOnce) {
  std::atomic<std::size_t> cooked = 0;
  const auto cook_once = [&] {
    JobPool jobs(2);
    KeptLog kept;
    cooked += must(cook_project(path(), registry, jobs, kept.log)).cooked_paths.size();
  };
  std::thread other(cook_once);
  cook_once();
  other.join();
  EXPECT_EQ(cooked, 6);
  EXPECT_EQ(cook().up_to_date, 6);
}

TEST_F(Cook, OldDataOutlivesARunningGameAndIsThenRemoved) {
  must_cook();
  const Path old = content_file(cooked_folder(path()), record("assets/hum.wav").content);
  write("assets/hum.wav", wav_file(1, {9}));
  must_cook();
  EXPECT_TRUE(stamp_of(old));

  Catalog later = store->catalog();
  later.project_name = "later";
  cooking::FileHashes files(path(), must(survey_files(path(), cooking::cooked_subfolder)).files);
  must(cooking::Cache(path(), files)
           .publish(later, calendar_time() + cooking::retirement + std::chrono::minutes(1)));
  EXPECT_FALSE(stamp_of(old));
  EXPECT_EQ(must_cook(), Paths{});
}

TEST_F(Cook, ItSaysWhyEachFileWasCooked) {
  write("assets/square.bin", square_buffer());
  write("assets/square.gltf", square_gltf());
  EXPECT_EQ(cook().reasons, Paths(7, "it has not been cooked here"));
  write_scene("assets/wall.scene", R"({"uid": "bare"})");
  EXPECT_EQ(cook().reasons, (Paths{"assets/wall.scene changed", "its content changed"}));
  write("assets/square.bin", square_buffer() + "tail");
  EXPECT_EQ(cook().reasons, Paths{"square.bin, which it names, changed"});
  const std::string sidecar = read("assets/hum.wav.meta");
  write("assets/hum.wav.meta", "\xef\xbb\xbf  " + sidecar);
  EXPECT_EQ(cook().reasons, Paths{});
  write("assets/hum.wav.meta", replaced(sidecar, "false", "true"));
  EXPECT_EQ(cook().reasons, Paths{"its settings changed"});
  must(remove_path(content_file(cooked_folder(path()), record("assets/hum.wav").content)));
  EXPECT_EQ(cook().reasons, Paths{"its cooked data was missing or damaged"});
  registry.component<Sky>();
  EXPECT_EQ(cook().reasons, Paths(2, "its importer changed"));
}

TEST_F(Cook, AnEditInPlaceJustAfterACookIsSeen) {
  for (std::int16_t round = 0; round < 30; ++round) {
    must(must(OutputFile::create(*this / "assets/hum.wav")).append(as_bytes(wav_file(1, {round}))));
    ASSERT_TRUE(std::ranges::contains(must_cook(), "assets/hum.wav")) << round;
  }
}

TEST_F(Cook, FoldersThatSwapNamesAreSeen) {
  write("assets/a/x.json", "1");
  write("assets/b/x.json", "2");
  must_cook();
  sleep_for(std::chrono::milliseconds(50));
  must_cook();
  move("assets/a", "assets/c");
  move("assets/b", "assets/a");
  move("assets/c", "assets/b");
  must_cook();
  EXPECT_EQ(must(decode_table(cooked("assets/a/x.json"))), Value(2));
}

TEST_F(Cook, AScenesScriptPropertiesCountAsReferences) {
  write_scene("assets/wall.scene", R"({"uid": "w", "components": {"Scripts": [
      {"asset": "assets/hum.lua", "props": {"hum": "assets/hum.wav", "x": "assets/no.wav"}}]}})");
  must_cook();
  EXPECT_TRUE(std::ranges::contains(record("assets/wall.scene").dependencies,
                                    record("assets/hum.wav").guid));
  EXPECT_EQ(said,
            "assets/wall.scene:3:75: \"assets/no.wav\" looks like an asset's path, and is none\n");
}

TEST_F(Cook, NoFileLeadsItOutOfTheProject) {
  const Folder elsewhere;
  elsewhere.write("secret.bin", square_buffer());
  elsewhere.write("secret.json", "1");
  const std::string secret = elsewhere / "secret.bin";
  for (const std::string& uri :
       {secret, "../../" + elsewhere.path().filename().string() + "/secret.bin"}) {
    EXPECT_TRUE(contains(fault_of("assets/square.gltf", replaced(square_gltf(), "square.bin", uri)),
                         "assets/square.gltf"));
  }
  std::filesystem::create_symlink(secret, *this / "assets/square.bin");
  EXPECT_TRUE(contains(fault_of("assets/square.gltf", square_gltf()),
                       "assets/square.bin: this is a link that leads out of the project"));

  write("shared/square.bin", square_buffer());
  must(remove_path(*this / "assets/square.bin"));
  std::filesystem::create_symlink("../shared/square.bin", *this / "assets/square.bin");
  must_cook();
  std::filesystem::create_symlink(elsewhere / "secret.json", *this / "assets/a.json");
  write("assets/b.json", "2");
  std::filesystem::create_symlink(elsewhere / "secret.json", *this / "assets/b.json.meta");
  std::filesystem::create_directory_symlink(elsewhere.path(), *this / "assets/folder");
  EXPECT_EQ(cook().failed, 2);
  EXPECT_EQ(store->catalog().find("assets/folder/secret.json"), nullptr);
  EXPECT_EQ(must(list_files(elsewhere.path())), (Paths{"secret.bin", "secret.json"}));
  EXPECT_EQ(elsewhere.read("secret.json"), "1");

  JobPool jobs(1);
  KeptLog kept;
  for (const std::string_view own : {".helio/cooked", "assets", ".helio", "helio.json"}) {
    must(remove_path(*this / own));
    std::filesystem::create_symlink(elsewhere.path(), *this / own);
    EXPECT_EQ(error_of(cook_project(path(), registry, jobs, kept.log)),
              text("{}: this is a link that leads out of the project", own));
  }
}

TEST(CookBudget, ImportsThatRunTogetherFitItAndOneThatCannotRunsAlone) {
  Random random{3};
  std::vector<std::uint64_t> costs(300);
  std::ranges::generate(costs, [&] { return 1 + random.below(130); });
  std::mutex mutex;
  std::multiset<std::uint64_t> running;
  std::vector<int> runs(costs.size());
  JobPool jobs(4);
  cooking::run_within_budget(jobs, costs, 100, [&](std::size_t index) {
    std::unique_lock lock(mutex);
    const auto own = running.insert(costs[index]);
    EXPECT_TRUE(running.size() == 1 || std::ranges::fold_left(running, 0U, std::plus()) <= 100);
    ++runs[index];
    lock.unlock();
    sleep_for(std::chrono::microseconds(200));
    lock.lock();
    running.erase(own);
  });
  EXPECT_EQ(runs, std::vector(costs.size(), 1));

  std::atomic<int> arrived = 0;
  cooking::run_within_budget(jobs, std::vector<std::uint64_t>(3, 33), 100, [&](std::size_t) {
    ++arrived;
    EXPECT_TRUE(eventually([&] { return arrived == 3; }));
  });
}

}  // namespace
}  // namespace helio::testing
