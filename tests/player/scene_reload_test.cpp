// What a saved scene does to the running world.
#include "helio/core/convert.hpp"
#include "helio/core/json.hpp"
#include "helio/core/random.hpp"
#include "helio/scene/pool.hpp"
#include "tests/player/live_game.hpp"

namespace helio::testing {
namespace {

struct SceneReload : ::testing::Test, TestProject {
  void edit(std::string_view before, std::string_view after,
            std::string_view file = "assets/main.scene") const {
    write(file, replaced(read(file), before, after));
  }
};

TEST_F(SceneReload, OnlyTheFieldsThatChangedAreApplied) {
  write_scene("assets/main.scene", R"({"uid": "lamp", "components": {
      "Transform": {"position": [1, 0, 0]}, "Light": {"intensity": 2, "range": 5}}})");
  LiveGame game(*this);
  const Entity lamp = game.node("lamp");
  game.world().edit<Transform>(lamp)->position = {9, 9, 9};
  *game.world().edit<Light>(lamp) = {.intensity = 50, .range = 60};
  game.scene().rename(lamp, "lit");
  edit(R"("intensity": 2)", R"("intensity": 7)");
  edit("[1, 0, 0]", R"([1, 0, 0], "scale": [2, 2, 2])");
  game.reload();
  EXPECT_EQ(game.node("lamp"), lamp);
  EXPECT_EQ(game.get<Light>(lamp).intensity, 7);
  EXPECT_EQ(game.get<Light>(lamp).range, 60);
  EXPECT_EQ(game.get<Transform>(lamp).position, Vec3(9));
  EXPECT_EQ(game.get<Transform>(lamp).scale, Vec3(2));
  EXPECT_EQ(game.scene().name_of(lamp), "lit");
}

TEST_F(SceneReload, WhatPlayDestroyedRemovedOrMovedStaysSo) {
  write_scene("assets/main.scene", R"({"uid": "coin", "components": {"Light": {"range": 1}}},
      {"uid": "lamp", "components": {"Light": {"range": 2}}}, {"uid": "hand"}, {"uid": "key"})");
  LiveGame game(*this);
  game.scene().destroy(game.node("coin"));
  game.world().remove<Light>(game.node("lamp"));
  must(game.scene().set_parent(game.node("key"), game.node("hand")));
  game.step();
  edit(R"("range": 1)", R"("range": 3)");
  edit(R"("range": 2)", R"("range": 4)");
  edit(R"({"uid": "key"})", R"({"uid": "key", "name": "Key"}, {"uid": "glow", "parent": "coin"})");
  game.reload();
  EXPECT_FALSE(game.node("coin"));
  EXPECT_FALSE(game.node("glow"));
  EXPECT_FALSE(game.world().has<Light>(game.node("lamp")));
  EXPECT_EQ(game.scene().hierarchy().parent(game.scene().find("Key")), game.node("hand"));
}

/// Up to seven nodes below one root, in a random tree, which refer to each other.
std::string random_nodes(Random& random, std::string_view prefab) {
  std::vector<std::string> uids = {"root"};
  for (const char* const uid : {"a", "b", "c", "d", "e", "f", "g"}) {
    if (random.below(4) != 0) {
      uids.insert(uids.begin() + 1 + static_cast<int>(random.below(uids.size())), uid);
    }
  }
  std::string nodes = R"({"uid": "root"})";
  for (std::size_t index = 1; index < uids.size(); ++index) {
    nodes += text(
        R"(, {{"uid": "{}", "parent": "{}", "name": "n{}", "tags": ["t{}"], "active": {}, {}
           "components": {{"Transform": {{"position": [{}, 0, 0]}} {} {}}}}})",
        uids[index], uids[random.below(index)], random.below(2), random.below(2),
        random.below(4) != 0,
        !prefab.empty() && random.below(3) == 0 ? text(R"("prefab": "{}",)", prefab) : "",
        random.below(2),
        random.below(2) == 0 ? text(R"(, "Light": {{"range": {}}})", 1 + random.below(2)) : "",
        random.below(2) == 0 ? text(R"(, "Scripts": [{{"asset": "assets/s.lua",
                                 "props": {{"friend": {{"node": "{}"}}}}}}])",
                                    uids[random.below(uids.size())])
                             : "");
  }
  return nodes;
}

/// A line for each node from `root` down, with uids as its own scene has them.
std::string outline(LiveGame& game, Entity root) {
  Scene& scene = game.scene();
  const auto uid = [&](Entity node) {
    const std::string whole = scene.valid(node) ? scene.uid_of(node) : "";
    return whole.starts_with('#') ? whole.substr(whole.find('/') + 1) : whole;
  };
  std::string lines;
  scene.hierarchy().each_in_subtree(root, [&](Entity node) {
    lines +=
        text("{} below {}: {} {} {} {}", uid(node), uid(scene.hierarchy().parent(node)),
             scene.name_of(node), scene.tags_of(node).size() == 1 ? scene.tags_of(node)[0] : "",
             scene.active(node), scene.hierarchy().world_matrix(node).position().x);
    for (const Type* const type : game.simulation.registry().components()) {
      if (const void* const component = game.world().get(node, *type)) {
        lines += write_json(to_value(*type, component, {.uid = uid}), JsonLayout::Compact);
      }
    }
    lines += '\n';
  });
  return lines;
}

TEST_F(SceneReload, AnUnplayedWorldIsWhatAFreshStartGivesAfterAnyEdits) {
  Random random{4};
  write("assets/s.lua", "return { props = { friend = prop.entity() } }");
  const auto rewrite = [&] {
    write_scene("assets/part.scene", random_nodes(random, ""));
    write_scene("assets/main.scene", random_nodes(random, "assets/part.scene"));
  };
  rewrite();
  LiveGame game(*this);
  const Entity copy = game.spawn("assets/main.scene");
  const Entity part = game.spawn("assets/part.scene");
  for (int round = 0; round < 40; ++round) {
    rewrite();
    game.reload();
    LiveGame fresh(*this);
    const Entity fresh_part = fresh.spawn("assets/part.scene");
    fresh.step();
    const std::string expected = outline(fresh, fresh.node("root"));
    ASSERT_EQ(outline(game, game.node("root")), expected) << round;
    ASSERT_EQ(outline(game, copy), expected) << round;
    ASSERT_EQ(outline(game, part), outline(fresh, fresh_part)) << round;
  }
}

TEST_F(SceneReload, EachSpawnedCopyChangesWhereItStandsAndLaterOnesAreNew) {
  write_scene("assets/main.scene", R"({"uid": "pool", "components": {
      "Pool": {"prefab": "assets/lamp.scene"}}})");
  write_scene("assets/lamp.scene", R"({"uid": "post", "components": {
      "Transform": {"position": [0, 1, 0]}, "Light": {"range": 1}}})");
  LiveGame game(*this);
  const Entity placed = game.spawn("assets/lamp.scene", {.position = Vec3(5)});
  const Entity pooled = must(take_from_pool(game.scene(), game.node("pool"), {}));
  edit("[0, 1, 0]", "[0, 2, 0]", "assets/lamp.scene");
  edit(R"("range": 1}}})", R"("range": 3}}}, {"uid": "bulb", "parent": "post"})",
       "assets/lamp.scene");
  game.reload();
  EXPECT_EQ(game.get<Transform>(placed).position, Vec3(5));
  EXPECT_EQ(game.get<Transform>(pooled).position, Vec3(0, 2, 0));
  for (const Entity post : {placed, pooled, game.spawn("assets/lamp.scene")}) {
    EXPECT_EQ(game.get<Light>(post).range, 3);
    const Entity bulb = game.node(replaced(game.scene().uid_of(post), "post", "bulb"));
    ASSERT_TRUE(bulb);
    EXPECT_EQ(game.scene().hierarchy().parent(bulb), post);
  }
  must(give_back_to_pool(game.scene(), game.node("pool"), pooled));
  game.step();
  EXPECT_EQ(game.get<Pool>(game.node("pool")).out, 0);
}

TEST_F(SceneReload, ASpawnsHandleOutlivesItsPrefabsRoots) {
  write_scene("assets/main.scene", "");
  write_scene("assets/one.scene", R"({"uid": "old", "components": {"Light": {}}})");
  write_scene("assets/none.scene", "");
  LiveGame game(*this);
  const std::array copies = {game.spawn("assets/one.scene"), game.spawn("assets/none.scene")};
  for (const std::string_view name : {"first", "second"}) {
    for (const std::string_view file : {"assets/one.scene", "assets/none.scene"}) {
      write_scene(file, text(R"({{"uid": "{}"}}, {{"uid": "other"}})", name));
    }
    game.reload();
    for (const Entity copy : copies) {
      const Scene::Nodes children = game.scene().children_of(copy);
      ASSERT_EQ(children.size(), 2U);
      EXPECT_TRUE(std::ranges::contains(children, name,
                                        [&](Entity child) { return game.scene().name_of(child); }));
      EXPECT_FALSE(game.world().has<Light>(copy));
    }
  }
}

TEST_F(SceneReload, NewNodesStartTheirScriptsAndRemovedOnesEndThem) {
  write("assets/s.lua", R"(local S = {}
      function S:on_start() print("start " .. self.entity.name) end
      function S:on_destroy() print("end " .. self.entity.name) end
      return S)");
  write_scene("assets/main.scene",
              R"({"uid": "old", "components": {"Scripts": [{"asset": "assets/s.lua"}]}})");
  LiveGame game(*this);
  edit("old", "new");
  game.reload();
  EXPECT_EQ(game.lines, "start old\nstart new\ntick 0: reloaded assets/main.scene\nend old\n");
}

TEST_F(SceneReload, RunningScriptsGetChangedPropsAndKeepTheRestOfTheirState) {
  write("assets/s.lua", R"(local S = { props = { speed = 1, size = 1 } }
      function S:on_start() self.size = self.size + 100 self:every(1 / 60, "say") end
      function S:say() print(self.speed .. " " .. self.size) end
      function S:on_destroy() print("end " .. self.speed) end
      return S)");
  write_scene("assets/main.scene", "");
  const auto write_scripts = [&](std::string_view scripts) {
    write_scene("assets/p.scene",
                text(R"({{"uid": "p", "components": {{"Scripts": [{}]}}}})", scripts));
  };
  write_scripts(R"({"asset": "assets/s.lua", "props": {"speed": 2}})");
  LiveGame game(*this);
  game.spawn("assets/p.scene");
  game.spawn("assets/p.scene", {.props = Value::Object{{"speed", 9}}});
  const auto said = [&] {
    game.reload();
    game.lines.clear();
    game.step();
    return game.lines;
  };
  edit(R"("speed": 2)", R"("speed": 3)", "assets/p.scene");
  EXPECT_EQ(said(), "3 101\n9 101\n");
  edit(R"("speed": 3)", R"("sped": 3)", "assets/p.scene");
  EXPECT_EQ(said(), "1 101\n9 101\n");
  game.expected_faults = 2;
  write_scripts(R"({"asset": "assets/s.lua", "name": "other", "props": {"speed": 5}})");
  game.reload();
  EXPECT_TRUE(contains(game.lines, "end 1\nend 9\n"));
  EXPECT_EQ(said(), "5 101\n9 101\n");
  write_scripts("");
  EXPECT_EQ(said(), "");
  must(game.simulation.restore(must(game.simulation.save())));
}

}  // namespace
}  // namespace helio::testing
