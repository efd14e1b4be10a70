#include "helio/scene/dump.hpp"
#include "helio/sim/save_slots.hpp"
#include "tests/player/scripted_project.hpp"

namespace helio::testing {
namespace {

struct Saves : ScriptedProject {
  Saves() { write_scene("assets/main.scene", R"({"uid": "a"})"); }

  [[nodiscard]] Devices player() const { return {.user_folder = *this / "user"}; }
  /// The tick that it takes runs nothing else, since the game is saved paused.
  static void restore(LiveGame& game) {
    ASSERT_EQ(lua(game, "save.restore('s')"), "true");
    game.step();
  }
  static void snapshot(LiveGame& game) {
    lua(game, "time.paused = true");
    game.step();
    ASSERT_EQ(lua(game, "save.snapshot('s')"), "true");
  }
};

TEST_F(Saves, DataComesBackInAnotherRunWithItsShapeAndItsKinds) {
  write("assets/kinds.lua", "return { bear = { size = 1 } }");
  {
    LiveGame game(*this, player());
    EXPECT_EQ(lua(game, R"(local shared = { 1, 2.0 }
        local data = { shared, shared, [-4] = "\0\255", at = vec3(1, 2, 3), big = math.maxinteger,
                       scene = asset("assets/main.scene"), kind = require("assets.kinds").bear }
        data.all = data
        return save.write("第一 slot", data), save.write(2, false))"),
              "true, true");
  }
  write("assets/kinds.lua", "return { ant = {}, bear = { size = 2 } }");
  LiveGame game(*this, player());
  EXPECT_EQ(lua(game, R"(local d = save.read("第一 slot")
        return d[1], d[1] == d[2], d.all == d, d[-4] == "\0\255", d.at, d.big, d.scene, d.kind.size)"),
            R"({ 1, 2.0 }, true, true, true, vec3(1, 2, 3), 9223372036854775807, )"
            R"(asset("assets/main.scene"), 2)");
  EXPECT_EQ(lua(game, "save.list(), save.read(2)"), R"({ "2", "第一 slot" }, false)");
  EXPECT_EQ(lua(game, "save.delete(2), save.delete(2), save.read(2)"),
            R"(true, true, nil, "save \"2\": there is no such save")");
}

TEST_F(Saves, WhatCannotBeSavedIsAnErrorWithItsPathAndTheOldSaveStays) {
  LiveGame game(*this, player());
  lua(game, "save.write('s', 1)");
  EXPECT_TRUE(contains(lua(game, "save.write('s', { bag = { 5, { use = print } } })"),
                       "error: save.write: data.bag[2].use cannot be saved: state is data"));
  EXPECT_TRUE(contains(lua(game, "save.write('s', { who = world.find('a') })"),
                       "data.who cannot be saved: an entity lasts only for its run"));
  EXPECT_TRUE(contains(lua(game, "world.state.hooks = { print } return save.snapshot('s')"),
                       "world.state.hooks[1] cannot be saved"));
  EXPECT_EQ(lua(game, "save.read('s')"), "1");
  EXPECT_TRUE(contains(lua(game, "save.restore('s')"), "it holds data, not a whole world"));
}

TEST_F(Saves, ASlotIsANameAndNeverAPath) {
  LiveGame game(*this, player());
  for (const std::string_view slot :
       {"''", "'../out'", "'a/b'", "'.hidden'", "'a\\0b'", "'\\255'"}) {
    EXPECT_TRUE(
        contains(lua(game, text("select(2, save.write({}, 1))", slot)), "a slot's name is"));
  }
  EXPECT_FALSE(is_folder(*this / "user"));
}

TEST_F(Saves, AFileThatIsCutShortOrHasAFlippedBitIsAnErrorAndChangesNothing) {
  LiveGame game(*this, player());
  snapshot(game);
  const std::string whole = read("user/saves/s.save");
  const std::uint64_t before = must(game.simulation.state_hash());
  for (std::size_t at = 0; at < whole.size(); at += 1 + at / 16) {
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
      write("user/saves/s.save", damaged);
      EXPECT_EQ(lua(game, "save.restore('s')"), R"(nil, "save \"s\": it is damaged or cut short")");
    }
  }
  EXPECT_EQ(must(game.simulation.state_hash()), before);
}

constexpr std::string_view saved_nodes = R"(
    {"uid": "floor", "components": {"Collider": {"size": [99, 1, 99]}}},
    {"uid": "ball", "components": {"Transform": {"position": [0, 40, 0]}, "RigidBody": {},
                                   "Collider": {"shape": "sphere"}}},
    {"uid": "lamp", "components": {"Light": {"intensity": 2, "range": 3}, "Shape": {}}},
    {"uid": "bulb", "parent": "lamp"}, {"uid": "doomed"}, {"uid": "hand"}, {"uid": "key"},)";

struct SavedWorlds : Saves {
  SavedWorlds() {
    write_scene("assets/main.scene", std::string(saved_nodes) + scripted("hero", "hero"));
    write_scene("assets/coin.scene",
                scripted("coin", "coin") + R"(, {"uid": "glint", "parent": "coin"})");
    write_script("coin", "S.props = { worth = 1, shine = 1 }");
    write_script("hero", R"(S.props = { speed = 1, lives = 3 }
        function S:on_create() print("create") self:after(1, "ring") end
        function S:on_destroy() print("destroy") end
        function S:on_restore() print("restore") end
        function S:ring() print("ring", time.now) end)");
  }

  static void play(LiveGame& game) {
    game.step(30);
    ASSERT_EQ(lua(game, R"(local hero, lamp = world.find("hero"):script("hero"), world.find("lamp")
        hero.lives, hero.lamp, hero.doomed = 2, lamp.Light, world.find("doomed")
        hero.coin = world.spawn(asset("assets/coin.scene"), { parent = lamp, props = { worth = 5 } })
        hero.doomed:destroy()
        lamp.Light.intensity, lamp.name = 9, "lit"
        lamp:remove("Shape")
        world.find("key").parent = world.find("hand")
        world.find("hand"):add("Camera", { priority = 4 })
        world.find("bulb").active = false
        world.state.score = 7)"),
              "");
    snapshot(game);
  }

  static constexpr std::string_view of_hero = R"(local hero = world.find("hero"):script("hero") )";
};

TEST_F(SavedWorlds, ComeBackAsTheyWereInThisRunAndInAnother) {
  LiveGame game(*this, player());
  play(game);
  const std::string saved = dump_scene(game.scene());
  const auto go_on = [](LiveGame& which) {
    which.said();
    const std::string number = lua(which, "time.paused = false return math.random()");
    which.step(40);
    return number + which.said() + dump_scene(which.scene());
  };
  const std::string future = go_on(game);
  EXPECT_TRUE(contains(future, "ring\t1.0"));

  LiveGame other(*this, player());
  for (LiveGame* const which : {&game, &other}) {
    which->said();
    restore(*which);
    EXPECT_EQ(which->said(), "restore\n");
    EXPECT_EQ(dump_scene(which->scene()), saved);
    EXPECT_EQ(lua(*which, text("{} return hero.lives, hero.lamp.intensity, hero.doomed.valid, "
                               "hero.coin.parent.name, hero.coin:script('coin').worth, world.state",
                               of_hero)),
              R"(2, 9.0, false, "lit", 5, { score = 7 })");
    EXPECT_EQ(go_on(*which), future);
  }
}

TEST_F(SavedWorlds, TakeAllOfAnUpdateThatPlayHadLeftAlone) {
  {
    LiveGame game(*this, player());
    play(game);
  }
  std::string nodes = replaced(std::string(saved_nodes), R"("intensity": 2, "range": 3)",
                               R"("intensity": 4, "range": 6)");
  nodes = replaced(nodes, R"({"uid": "bulb", "parent": "lamp"},)",
                   R"({"uid": "shade", "parent": "lamp"}, {"uid": "crumb", "parent": "doomed"},)");
  write_scene("assets/main.scene", nodes + scripted("guide", "guide") + R"(, {"uid": "hero",
      "components": {"Light": {}, "Scripts": [{"asset": "assets/guide.lua"},
                                              {"asset": "assets/hero.lua", "props": {"pace": 8}}]}})");
  write_scene("assets/coin.scene", R"({"uid": "coin", "components": {"Scripts": [
      {"asset": "assets/guide.lua"}, {"asset": "assets/coin.lua", "props": {"shine": 3}}]}},
      {"uid": "rim", "parent": "coin"})");
  write_script("guide", "function S:on_start() print(self.entity.name, world.state.score) end");
  write_script("hero",
               R"(S.version, S.props, S.renamed = 2, { pace = 1, lives = 9 }, { speed = "pace" }
      S.migrations = { function(self) self.purse, self.coin = { self.coin } end }
      function S:ring() end)");

  LiveGame game(*this, player());
  game.said();
  restore(game);
  EXPECT_EQ(game.said(), "guide\t7\ncoin\t7\nhero\t7\n");
  EXPECT_EQ(lua(game, text("{} local coin = hero.purse[1] return hero.pace, hero.lives, "
                           "hero.lamp.intensity, hero.lamp.range, hero.entity.Light, "
                           "coin:script('coin').worth, coin:script('coin').shine, #coin.children, "
                           "coin.children[1].name",
                           of_hero)),
            R"(8, 2, 9.0, 6.0, Light(hero), 5, 3, 1, "rim")");
  EXPECT_TRUE(game.node("shade"));
  EXPECT_FALSE(game.node("bulb") || game.node("doomed") || game.node("crumb"));
}

TEST_F(SavedWorlds, AMigrationThatFailsLeavesTheWorldAsItWasAndTellsTheGame) {
  {
    LiveGame game(*this, player());
    play(game);
  }
  write_script("hero", R"(S.version, S.migrations = 2, { function() error("no way") end }
      function S:on_create() self:listen("restore_failed") end
      function S:on_restore_failed(slot) print("failed", slot) end)");
  LiveGame game(*this, player());
  LiveGame undisturbed(*this);
  restore(game);
  undisturbed.step();
  EXPECT_TRUE(contains(game.lines, "migrating from version 1: no way"));
  EXPECT_TRUE(contains(game.lines, "failed\ts\n"));
  EXPECT_EQ(must(game.simulation.state_hash()), must(undisturbed.simulation.state_hash()));
  game.expected_faults = 1;
}

TEST_F(SavedWorlds, OneWhoseSceneIsGoneIsRefusedAndOneWhosePrefabIsGoneGoesWithout) {
  {
    LiveGame game(*this, player());
    play(game);
    write_scene("assets/other.scene", R"({"uid": "x"})");
    game.reload();
    lua(game, "world.change(asset('assets/other.scene'))");
    game.step(30);
    ASSERT_EQ(lua(game, "save.snapshot('other')"), "true");
  }
  for (const std::string_view file : {"other.scene", "coin.scene", "coin.lua"}) {
    must(remove_path(*this / text("assets/{}", file)));
    must(remove_path(*this / text("assets/{}.meta", file)));
  }
  LiveGame game(*this, player());
  EXPECT_TRUE(
      contains(lua(game, "save.restore('other')"), "assets/other.scene, which the game no"));
  restore(game);
  EXPECT_TRUE(
      contains(game.lines, "the save has assets/coin.scene, which the game no longer does"));
  EXPECT_EQ(lua(game, text("{} return hero.coin.valid", of_hero)), "false");
}

TEST_F(Saves, OneMadeAsANewSceneStartsHasWhatOutlivedTheOld) {
  write_script("auto", "function S:on_start() assert(save.snapshot('s')) end");
  write_script("late", "function S:on_start() print('started') end");
  write_scene("assets/main.scene", R"({"uid": "hero", "persistent": true}, {"uid": "left"},
      {"uid": "hat", "parent": "hero"})");
  write_scene("assets/next.scene", scripted("auto", "auto") + "," + scripted("late", "late"));
  LiveGame game(*this, player());
  lua(game,
      "world.find('hat').Transform:translate(0, 2, 0) world.change(asset('assets/next.scene'))");
  game.step(30);
  LiveGame other(*this, player());
  restore(other);
  EXPECT_EQ(other.said(), "started\n");
  EXPECT_EQ(dump_scene(other.scene()), dump_scene(game.scene()));
}

TEST_F(Saves, OneMadeInOnStartStillEnablesItsScript) {
  write_script("auto", R"(function S:on_start() save.snapshot("s") end
                          function S:on_enable() print("enable") end)");
  write_scene("assets/main.scene", scripted("auto", "auto"));
  LiveGame game(*this, player());
  restore(game);
  EXPECT_EQ(game.said(), "enable\nenable\n");
}

TEST_F(Saves, KeepTheOrderThatPlayGaveChildrenAndATrailingCamerasLag) {
  write_scene("assets/main.scene", R"({"uid": "p"}, {"uid": "a", "parent": "p"},
      {"uid": "b", "parent": "p"}, {"uid": "c", "parent": "p"},
      {"uid": "eye", "components": {"Camera": {}, "CameraRig": {"target": "p", "smoothing": 1, "action": ""}}})");
  LiveGame game(*this, player());
  lua(game, R"(local a, p = world.find("a"), world.find("p")
               a.parent = nil a.parent = p p.Transform:translate(5, 0, 0))");
  game.step(5);
  lua(game, "save.snapshot('s')");
  game.step();
  LiveGame other(*this, player());
  restore(other);
  EXPECT_EQ(lua(other, "world.find('p').children"), "{ Entity(b), Entity(c), Entity(a) }");
  EXPECT_EQ(dump_scene(other.scene()), dump_scene(game.scene()));
}

TEST_F(Saves, OneMadeAsASceneIsRemovedHasItsPersistentNodes) {
  write_scene("assets/more.scene", R"({"uid": "room"}, {"uid": "pet", "parent": "room",
      "persistent": true}, {"uid": "tail", "parent": "pet"})");
  LiveGame game(*this, player());
  lua(game, "world.add(asset('assets/more.scene'))");
  game.step(20);
  lua(game, "world.remove(asset('assets/more.scene')) save.snapshot('s')");
  restore(game);
  EXPECT_TRUE(game.node("pet") && game.node("tail"));
  EXPECT_FALSE(game.node("room"));
}

TEST_F(Saves, APooledCopyThatIsSavedAsItStartsIsTakenExactlyOnce) {
  for (const std::string_view hook : {"on_create", "on_take"}) {
    write_script("shot", text(R"(local function reach(self, hook)
          self.calls = (self.calls or "") .. hook .. " "
          if hook == "{}" then save.snapshot("s") end
        end
        function S:on_create() reach(self, "on_create") end
        function S:on_take() reach(self, "on_take") end
        function S:on_start() reach(self, "on_start") print(self.calls) end)",
                              hook));
    write_scene("assets/shot.scene",
                R"({"uid": "shot", "components": {"Scripts": [{"asset": "assets/shot.lua"}]}})");
    write_scene("assets/main.scene",
                R"({"uid": "gun", "components": {"Pool": {"prefab": "assets/shot.scene"}}})");
    LiveGame game(*this, player());
    lua(game, "world.find('gun').Pool:take()");
    game.said();
    restore(game);
    EXPECT_EQ(game.said(), "on_create on_take on_start \n") << hook;
  }
}

TEST_F(Saves, AStreamedWorldKeepsWhatPlayDidInCellsThatWereNotLoaded) {
  write_script("chest", R"(S.props = { far = prop.entity() }
      function S:on_create() print("create") self.gold = 1 end
      function S:on_stream_in() print("in") end
      function S:on_stream_out() print("out") end)");
  const std::string things =
      thing("shard", {4, 1, 5}) + thing("rock", {6, 1, 5}) + thing("tower", {115, 1, 5}) +
      thing("chest", {5, 1, 5},
            R"(, "Scripts": [{"asset": "assets/chest.lua", "props": {"far": {"node": "tower"}}}])");
  write_world(12, 1, things);
  {
    LiveGame game(*this, player());
    lua(game, R"(world.find("shard"):destroy() world.find("rock").Transform:translate(0, 3, 0)
                 world.state.chest = world.find("chest") world.state.chest:script("chest").gold = 9
                 world.state.tower = world.state.chest:script("chest").far)");
    go_to(game, 65);
    snapshot(game);
  }
  write_world(12, 1, things + thing("bush", {7, 1, 5}));
  LiveGame game(*this, player());
  game.said();
  restore(game);
  EXPECT_TRUE(game.node("tile_6_0"));
  EXPECT_FALSE(game.node("tile_0_0") || game.node("chest"));
  EXPECT_EQ(game.said(), "");

  go_to(game, 5);
  EXPECT_EQ(game.said(), "in\n");
  EXPECT_FALSE(game.node("shard"));
  EXPECT_TRUE(game.node("bush"));
  EXPECT_EQ(game.get<Transform>(game.node("rock")).position, Vec3(6, 4, 5));
  EXPECT_EQ(lua(game, "world.state.chest:script('chest').gold"), "9");
  go_to(game, 115);
  EXPECT_EQ(lua(game, "world.state.tower.name"), R"("tower")");
  EXPECT_EQ(game.scenes().counts().units_remembered, 2U);  // The rock and the chest.
}

TEST_F(Saves, ARestoredWorldGoesOnFromASnapshotToTheSameHash) {
  write_world(6, 1, thing("ball", {5, 3, 5}, R"(, "RigidBody": {}, "Collider": {})"));
  LiveGame game(*this, player());
  game.step(10);
  lua(game, "save.snapshot('s') save.restore('s')");
  for (int stop = 0; stop < 3; ++stop) {
    LiveGame copy(*this, {}, must(game.simulation.save()));
    game.step();
    copy.step();
    EXPECT_EQ(must(copy.simulation.state_hash()), must(game.simulation.state_hash())) << stop;
  }
}

}  // namespace
}  // namespace helio::testing
