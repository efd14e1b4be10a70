// Which nodes of a streaming scene go in which cell. Cells are 10 m wide, unless a test says.
#include "helio/cook/database/database.hpp"
#include "tests/cook/cells/streaming_project.hpp"

namespace helio::testing {
namespace {

struct CookCells : ::testing::Test, StreamingProject {};

TEST_F(CookCells, ScenerySpreadsOverCellsWhileASmallPrefabStaysWhole) {
  write_scene("assets/tower.scene", node_at("foot", -2, 0) + "," + node_at("top", 2, 0));
  write_scene("assets/scenery.scene",
              node_at("rock", -5, 25) + "," +
                  node_at("tower", 41, 5, "", R"(, "prefab": "assets/tower.scene")"));
  cook_world({R"({"uid": "all", "prefab": "assets/scenery.scene"})"});
  EXPECT_EQ(uids_in(world), Paths{"all"});
  EXPECT_EQ(uids_in(part("cell_-1_2")), Paths{"all/rock"});
  EXPECT_EQ(uids_in(part("cell_4_0")), (Paths{"all/tower", "all/tower/foot", "all/tower/top"}));

  const CookedScene own = opened();
  ASSERT_EQ(own.cells.size(), 2U);
  EXPECT_EQ(own.cells[1].place, (CellPlace{4, 0}));
  EXPECT_EQ(own.cells[1].nodes, record(part("cell_4_0")).guid);
  EXPECT_EQ(own.cells[1].bounds.min, Vec3(38.5F, -0.5F, 4.5F));
  EXPECT_EQ(own.cells[1].bounds.max, Vec3(43.5F, 0.5F, 5.5F));
  EXPECT_EQ(record(part("cell_4_0")).type, asset_type::cell);
  EXPECT_EQ(needs_of(world), Paths{});
  for (const char* const name : {"cell_4_0", "far_4_0", "first_cells"}) {
    EXPECT_TRUE(depends(world, part(name))) << name;
  }
}

TEST_F(CookCells, WhatMustAlwaysBeThereStaysInTheScene) {
  write_scene("assets/pinned.scene",
              node_at("pin", 0, 0, R"(, "Shape": {})", R"(, "stream": false)"));
  const Paths staying = {
      node_at("kept", 5, 5, R"(, "Shape": {})", R"(, "persistent": true)"),
      node_at("pinned", 5, 5, "", R"(, "prefab": "assets/pinned.scene")"),
      node_at("eye", 5, 5, R"(, "Shape": {}, "Camera": {}, "CameraRig": {"target": "target"})"),
      node_at("target", 5, 5, R"(, "Shape": {}, "CameraRig": {"target": "second"})"),
      node_at("second", 5, 5),
      node_at("observer", 5, 5, R"(, "Shape": {}, "Observer": {})"),
      node_at("sky", 5, 5, R"(, "Shape": {}, "Sky": {})"),
      node_at("sun", 5, 5, R"(, "Light": {"kind": "directional"})"),
      node_at("music", 5, 5, R"(, "AudioSource": {"spatial": false})"),
      node_at("manager", 5, 5, R"(, "Scripts": [{"asset": "assets/idle.lua",
                                                 "props": {"it": {"node": "wide"}}}])"),
      node_at("sea", 5, 5, R"(, "Shape": {"size": [31, 1, 1]})"),
      node_at("lost", 3e38, 5),
      R"({"uid": "vast", "components": {"Transform": {"scale": [3e38, 3e38, 3e38]},
                                        "Shape": {"size": [3e38, 0, 3e38]}}})"};
  Paths all = staying;
  all.insert(all.end(), {node_at("wide", 5, 5, R"(, "Shape": {"size": [29, 1, 1]})"),
                         node_at("lamp", 5, 5, R"(, "Light": {})"),
                         node_at("hum", 5, 5, R"(, "AudioSource": {})"),
                         node_at("villager", 5, 5, R"(, "Character": {})"),
                         node_at("freed", 5, 5, "", R"(, "prefab": "assets/pinned.scene",
                                                    "overrides": {"pin": {"stream": true}})")});
  cook_world(all);
  EXPECT_EQ(uids_in(part("cell_0_0")),
            (Paths{"wide", "lamp", "hum", "villager", "freed", "freed/pin"}));
  EXPECT_EQ(uids_in(world).size(), staying.size() + 1);
  EXPECT_EQ(opened().cells.size(), 1U);
}

TEST_F(CookCells, BesideAPlayerOtherCharactersAreStreamed) {
  cook_world({R"({"uid": "hero", "tags": ["player"], "components": {"Character": {}}})",
              node_at("villager", 5, 5, R"(, "Character": {})")});
  EXPECT_EQ(uids_in(world), Paths{"hero"});
  EXPECT_EQ(uids_in(part("cell_0_0")), Paths{"villager"});
}

TEST_F(CookCells, CharactersObserveWhereNothingElseDoesAndTheFirstCellsAreRoundThem) {
  cook_world({node_at("hero", 5, 5, R"(, "Character": {})"),
              node_at("eye", 205, 5, R"(, "Camera": {})"), node_at("in", 25, 5),
              node_at("out", 5, 26), node_at("seen", 195, 5),
              node_at("reaching", 31, 5, R"(, "Shape": {"size": [14, 1, 1]})")});
  EXPECT_EQ(component_of<Observer>(scene(world)[0]).reach, 1);
  EXPECT_EQ(needs_of(part("first_cells")),
            (Paths{part("cell_19_0"), part("cell_2_0"), part("cell_3_0")}));
  EXPECT_TRUE(scene(part("first_cells")).empty());
}

TEST_F(CookCells, GroundIsTheSolidCollidersThatAreNotDynamic) {
  cook_world({node_at("floor", 2, 2, R"(, "Collider": {"size": [2, 1, 2]})"),
              node_at("lift", 4, 2, R"(, "RigidBody": {"kind": "kinematic"},
                                        "Collider": {"shape": "mesh", "asset": "assets/square.gltf"})"),
              node_at("ball", 8, 8, R"(, "Collider": {}, "RigidBody": {})"),
              node_at("zone", 15, 5, R"(, "Collider": {"trigger": true})")});
  const CookedScene own = opened();
  ASSERT_EQ(own.cells.size(), 2U);
  EXPECT_EQ(own.cells[0].ground.min, Vec3(1, -0.5F, 1));
  EXPECT_EQ(own.cells[0].ground.max, Vec3(5, 1, 3));
  EXPECT_TRUE(own.cells[1].ground.empty());
  EXPECT_FALSE(own.cells[0].stand_in);
  EXPECT_EQ(needs_of(part("cell_0_0")), Paths{"assets/square.gltf as mesh"});
}

TEST_F(CookCells, AModelFarFromItsNodeGoesWhereItIsAndFollowsItsBounds) {
  cook_world({node_at("tile", 0, 0, R"(, "Collider": {"shape": "mesh", "offset": [100, 0, 0],
                                                      "asset": "assets/square.gltf"})")});
  EXPECT_EQ(uids_in(part("cell_10_0")), Paths{"tile"});
  edit("assets/square.gltf.meta", R"("collider": "none")", R"("collider": "box")");
  EXPECT_EQ(must_cook(), Paths{"assets/square.gltf"});
  edit("assets/square.gltf.meta", R"("scale": 1)", R"("scale": 22)");
  EXPECT_EQ(cook().reasons.back(), "the bounds of assets/square.gltf changed");
  EXPECT_EQ(uids_in(part("cell_11_0")), Paths{"tile"});
}

TEST_F(CookCells, AsAPrefabItIsExpandedWhole) {
  write_scene("assets/user.scene", R"({"uid": "w", "prefab": "assets/world.scene"})");
  cook_world({node_at("a", 5, 5), node_at("b", 95, 5)});
  EXPECT_EQ(uids_in("assets/user.scene"), (Paths{"w", "w/a", "w/b"}));
}

TEST_F(CookCells, SettingsThatAreLeftOutFollowTheOthersAndWrongOnesAreRefused) {
  for (const auto& [written, expected] : std::initializer_list<std::pair<const char*, Vec4>>{
           {"{}", {32, 64, 80, 512}},
           {R"({"size": 100})", {100, 200, 250, 1600}},
           {R"({"load_radius": 1000})", {500, 1000, 1250, 8000}},
           {R"({"unload_radius": 20})", {8, 16, 20, 128}},
           {R"({"size": 10, "load_radius": 200})", {10, 200, 205, 410}},
           {R"({"size": 1e6})", {1e6, 8e5, 1e6, 1e6}}}) {
    cook_world({}, written);
    const CellSettings got = opened().streaming.value_or(CellSettings{0});
    EXPECT_EQ(Vec4(got.size, got.load_radius, got.unload_radius, got.stand_in_radius), expected);
  }
  for (const auto& [written, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"({"load_radius": 50, "unload_radius": 50})", "must be less than unload_radius"},
           {R"({"size": 1, "load_radius": 33})", "over the limit of 32 cells"},
           {R"({"size": 1, "stand_in_radius": 65})", "over the limit of 64 cells"},
           {R"({"size": 0})", "cells.size"},
           {R"({"sise": 9})", R"(did you mean "size")"},
           {"32", "expected an object"}}) {
    EXPECT_TRUE(contains(fault_of(world, world_file({}, written)), message)) << said;
  }
  EXPECT_TRUE(contains(fault_of(world, replaced(world_file({}), "true", "false")),
                       R"(only a scene with "streaming": true)"));
}

TEST_F(CookCells, ThousandsOfCellsAreOneFileInTheDatabaseAndNotItsOwnCycle) {
  Paths nodes;
  for (int z = 0; z < 32; ++z) {
    for (int x = 0; x < 64; ++x) {
      nodes.push_back(node_at(text("{} {}", x, z), 10 * x + 5, 10 * z + 5,
                              R"(, "Model": {"asset": "assets/square.gltf"})"));
    }
  }
  cook_world(nodes);
  EXPECT_EQ(opened().cells.size(), nodes.size());
  EXPECT_EQ(must_cook(), Paths{});
  KeptLog kept;
  JobPool jobs(1);
  const AssetDatabase database = must(open_database(path(), registry, jobs, kept.log));
  const std::size_t file = must(database.find(part("cell_63_31")));
  EXPECT_EQ(database.assets[file].path, world);
  EXPECT_TRUE(std::ranges::equal(database.graph.needs(file),
                                 std::array{must(database.find("assets/square.gltf"))}));
}

}  // namespace
}  // namespace helio::testing
