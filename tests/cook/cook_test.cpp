// The project as a whole: what is cooked when, and who each file is.
#include <thread>

#include "helio/cook/detail/cache.hpp"
#include "helio/cook/importer.hpp"
#include "helio/core/random.hpp"
#include "helio/scene/visuals.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

std::string wall_with(std::string_view texture) {
  return text(R"({{"uid": "wall", "components": {{"Shape": {{"texture": {}}}}}}})", texture);
}

/// main.scene has the prefab wall.scene, which has a texture; a script names a sound.
struct Cook : ::testing::Test, TestProject {
  Cook() {
    write("helio.json", R"({"format": "helio.project", "version": 1, "name": "demo",
                            "start_scene": "assets/main.scene"})");
    write_scene("assets/main.scene", R"({"uid": "a", "prefab": "assets/wall.scene"})");
    write_scene("assets/wall.scene", wall_with(R"("assets/props/brick.png")"));
    write("assets/props/brick.png", grey_png(10));
    write("assets/hum.wav", wav_file(1, {1, 2, 3}));
    write("assets/hum.lua", R"(return { props = { hum = asset("assets/hum.wav") } })");
    write("assets/input.json", R"({"actions": {"jump": ["key/space"]}})");
    write("assets/notes.txt", "not an asset");
  }

  Guid wall_texture() { return component_of<Shape>(scene("assets/main.scene")[1]).texture; }

  const Guid brick = derive_guid("assets/props/brick.png");
};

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

TEST_F(Cook, AFileMovedWithItsSidecarKeepsItsReferences) {
  write_scene("assets/by_guid.scene",
              wall_with(text(R"({{"guid": "{}", "path": "old"}})", to_hex(brick.value))));
  must_cook();
  move_with_sidecar("assets/props/brick.png", "assets/é b.png");
  EXPECT_EQ(must_cook(), (Paths{"assets/main.scene", "assets/wall.scene"}));
  EXPECT_EQ(wall_texture(), record("assets/é b.png").guid);
  const std::string warning =
      "assets/wall.scene:2:32: \"assets/props/brick.png\" has moved to \"assets/é b.png\"; update "
      "the reference\n";
  EXPECT_EQ(said, warning);
  EXPECT_EQ(must_cook(), Paths{});
  EXPECT_EQ(said, warning);

  write("assets/props/brick.png", grey_png(99));
  must_cook();
  EXPECT_EQ(wall_texture(), derive_guid("assets/props/brick.png", 1));
  EXPECT_EQ(record("assets/by_guid.scene").dependencies, std::vector{brick});
}

TEST_F(Cook, AFileMovedWithoutItsSidecarIsKnownByItsContent) {
  must_cook();
  const std::string sidecar = read("assets/props/brick.png.meta");
  move("assets/props/brick.png", "elsewhere.png");
  EXPECT_EQ(cook().failed, 2);
  move("elsewhere.png", "assets/stone.png");
  must_cook();
  EXPECT_EQ(record("assets/stone.png").guid, brick);
  EXPECT_EQ(read("assets/stone.png.meta"), sidecar);
  EXPECT_FALSE(stamp_of(*this / "assets/props/brick.png.meta"));
}

TEST_F(Cook, AnOrphanThatCannotBePairedIsReportedAndKept) {
  must_cook();
  move("assets/props/brick.png", "assets/one.png");
  write("assets/two.png", read("assets/one.png"));
  cook();
  EXPECT_TRUE(contains(said, "assets/props/brick.png.meta: its file is gone"));
  EXPECT_TRUE(stamp_of(*this / "assets/props/brick.png.meta"));
  EXPECT_EQ(store->catalog().find(brick), nullptr);
}

TEST_F(Cook, ACopiedFolderGetsNewGuidsAndKeepsItsSettings) {
  must_cook();
  write("assets/props/brick.png.meta", replaced(read("assets/props/brick.png.meta"), "16384", "1"));
  for (const char* copy : {"assets/b_warm", "assets/a_cold"}) {
    std::filesystem::copy(*this / "assets/props", *this / copy);
    must_cook();
    EXPECT_EQ(record("assets/props/brick.png").guid, brick);
    const std::string path = text("{}/brick.png", copy);
    EXPECT_EQ(record(path).guid, derive_guid(path));
    EXPECT_EQ(texture(path).size.width, 1);
    must(remove_path(*this / ".helio"));
  }
}

TEST_F(Cook, CopiesThatCannotBeToldApartAreBothNamed) {
  must_cook();
  move("assets/props", "assets/moved");
  std::filesystem::copy(*this / "assets/moved", *this / "assets/copy");
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(cook().failed, 2);
    EXPECT_TRUE(contains(said, "copy/brick.png: has the same GUID as assets/moved/brick.png"));
  }
  must(remove_path(*this / "assets/copy/brick.png.meta"));
  must_cook();
  EXPECT_EQ(record("assets/moved/brick.png").guid, brick);
}

TEST_F(Cook, AfterAnyEditsTheResultIsThatOfACleanCookOnAnyThreads) {
  Random random{7};
  const auto pick = [&](std::string_view extension) {
    return text("assets/{}{}", random.below(3), extension);
  };
  for (int step = 0; step < 60; ++step) {
    const std::string_view kind = random.below(2) == 0 ? ".png" : ".scene";
    const std::string one = pick(kind);
    const std::string other = pick(kind);
    const std::uint64_t action = stamp_of(*this / one) ? random.below(5) : 0;
    if (action == 1) {
      must(remove_path(*this / one));
    } else if (action == 2) {
      move_with_sidecar(one, other);
    } else if (kind == ".png") {
      write(one, step % 7 == 0 ? "broken" : grey_png(static_cast<std::uint8_t>(step)));
    } else {
      write_scene(one, action == 3 ? text(R"({{"uid": "p", "prefab": "{}"}})", other)
                                   : wall_with(text("\"{}\"", pick(".png"))));
    }
    const std::size_t failed = cook().failed;
    const std::string incremental = catalog();
    move(".helio", ".kept");
    ASSERT_EQ(cook(4).failed, failed) << step;
    ASSERT_EQ(catalog(), incremental) << step;
    must(remove_path(*this / ".helio"));
    move(".kept", ".helio");
  }
}

}  // namespace
}  // namespace helio::testing
