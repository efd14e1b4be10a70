// Who each file is, across moves and copies.
#include "helio/script/scripts.hpp"
#include "tests/cook/small_project.hpp"
#include "tests/cook/support/test_models.hpp"

namespace helio::testing {
namespace {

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

TEST_F(Cook, ReferencesHoldThroughASecondMoveAlsoInANewClone) {
  write("assets/square.glb", square_glb(grey_png(1)));
  must_cook();
  move_with_sidecar("assets/square.glb", "assets/second.glb");
  move_with_sidecar("assets/hum.wav", "assets/second.wav");
  write("assets/hum.lua", R"(return { props = { hum = asset("assets/second.wav") } })");
  write_scene("assets/wall.scene", R"(
      {"uid": "a", "components": {"Model": {"asset": "assets/square.glb#mesh/Square"}}},
      {"uid": "b", "components": {"Model": {"asset": "assets/second.glb#mesh/Square"}}})");
  must_cook();
  move_with_sidecar("assets/second.glb", "assets/third.glb");
  move_with_sidecar("assets/second.wav", "assets/third.wav");
  must_cook();
  must(remove_path(*this / ".helio"));
  must_cook();
  EXPECT_EQ(record("assets/wall.scene").dependencies,
            std::vector{record("assets/third.glb#mesh/Square").guid});
  EXPECT_EQ(must(store->catalog().resolve({}, "assets/second.wav", {}))->path, "assets/third.wav");
}

TEST_F(Cook, AMoveThatComesWithItsReferencesMendedChangesNoSidecar) {
  for (const char* path : {"assets/second.png", "assets/third.png"}) {
    must_cook();
    const std::string old = store->catalog().find(brick)->path;
    const std::string sidecar = read(old + ".meta");
    move_with_sidecar(old, path);
    write_scene("assets/wall.scene", wall_with(text("\"{}\"", path)));
    must_cook();
    EXPECT_EQ(said, "");
    EXPECT_EQ(read(text("{}.meta", path)), sidecar);
  }
}

TEST_F(Cook, ARenamedScriptIsStillAddressedByTheNameThatTheSceneGives) {
  write_scene("assets/wall.scene",
              R"({"uid": "w", "components": {"Scripts": [{"asset": "assets/hum.lua"}]}})");
  write_scene("assets/main.scene", R"({"uid": "a", "prefab": "assets/wall.scene",
                                       "overrides": {"w": {"Scripts.hum.loud": true}}})");
  must_cook();
  move_with_sidecar("assets/hum.lua", "assets/drone.lua");
  must_cook();
  EXPECT_EQ(component_of<Scripts>(scene("assets/main.scene")[1]).list[0].name, "hum");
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

TEST_F(Cook, AReferenceInTheWrongCaseNamesTheRightSpelling) {
  EXPECT_TRUE(
      contains(fault_of("assets/other.scene", scene_file(wall_with(R"("assets/Props/brick.png")"))),
               R"(did you mean "assets/props/brick.png"?)"));
  write("assets/props/square.bin", square_buffer());
  must(remove_path(*this / "assets/other.scene"));
  must(remove_path(*this / "assets/other.scene.meta"));
  EXPECT_TRUE(contains(
      fault_of("assets/square.gltf", replaced(square_gltf(), "square.bin", "Props/square.bin")),
      R"(did you mean "assets/props/square.bin"?)"));
}

TEST_F(Cook, AModelMovedAwayFromItsFilesStillFindsThem) {
  for (const char* kit : {"assets/one/", "assets/two/"}) {
    write(text("{}square.bin", kit), square_buffer());
    write(text("{}square.gltf", kit), square_gltf());
  }
  must_cook();
  move("assets/one", "assets/uno");
  EXPECT_EQ(must_cook(), Paths{});
  move_with_sidecar("assets/two/square.gltf", "assets/square.gltf");
  must_cook();
  EXPECT_EQ(said,
            "assets/square.gltf: \"square.bin\" is not beside this file, which has moved; "
            "assets/two/square.bin is used\n");
}

}  // namespace
}  // namespace helio::testing
