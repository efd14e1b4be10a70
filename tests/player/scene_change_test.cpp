// Changing, adding, preloading and removing scenes during play.
#include <latch>

#include "helio/core/random.hpp"
#include "helio/physics/components.hpp"
#include "helio/scene/dump.hpp"
#include "tests/player/live_game.hpp"
#include "tests/player/read_counts.hpp"

namespace helio::testing {
namespace {

struct SceneChange : ::testing::Test, TestProject {
  SceneChange() {
    for (const char* const name : {"shared", "first", "second"}) {
      write(text("assets/{}.wav", name),
            wav_file(1, std::vector<std::int16_t>(4000, static_cast<std::int16_t>(name[1]))));
    }
    write_scene("assets/main.scene", text("{}, {}", sound("shared"), sound("first")));
    write_scene("assets/next.scene", text("{}, {}", sound("shared"), sound("second")));
  }

  static std::string sound(std::string_view name) {
    return text(
        R"({{"uid": "{0}", "components": {{"AudioSource": {{"asset": "assets/{0}.wav"}}}}}})",
        name);
  }
  static std::string scripted(std::string_view uid, std::string_view file,
                              std::string_view more = {}) {
    return text(
        R"({{"uid": "{}", {} "components": {{"Scripts": [{{"asset": "assets/{}.lua"}}]}}}})", uid,
        more, file);
  }
  static std::string held_paths(LiveGame& game) {
    std::string paths;
    for (const ResidentAsset& asset : game.assets.report().assets) {
      paths += asset.holders.empty() ? "" : asset.path + " ";
    }
    return paths;
  }
  static void change_to(LiveGame& game, std::string_view path) {
    must(game.scenes().change(game.guid(path), {}));
    game.step_until([&] { return game.scenes().current() == game.guid(path); });
  }
};

TEST_F(SceneChange, AChangeReplacesTheNodesAndWhatBothScenesNeedIsReadOnce) {
  ReadCounts reads;
  LiveGame game(*this, {}, {}, {}, reads.options());
  const Entity spawned = game.spawn("assets/main.scene");
  EXPECT_EQ(held_paths(game), "assets/first.wav assets/shared.wav ");
  must(game.scenes().change(game.guid("assets/next.scene"), {}));
  game.step(8);
  EXPECT_TRUE(game.node("first") && !game.node("second"));
  game.step();
  EXPECT_TRUE(!game.node("first") && game.node("second"));
  EXPECT_FALSE(game.scene().valid(spawned));
  EXPECT_EQ(held_paths(game), "assets/second.wav assets/shared.wav ");
  EXPECT_EQ(reads.of("assets/shared.wav"), 1);
}

TEST_F(SceneChange, APreloadedSceneTakesOverInTheNextTickWithNoFurtherRead) {
  write("assets/door.lua", R"(
      local Door = { props = { next = assets.lazy("assets/next.scene") } }
      function Door:on_start() world.preload(self.next, { owner = self.entity }) end
      function Door:on_loaded(scene)
        print("loaded", time.tick, world.progress(scene), scene == self.next, world.scene == scene)
        self:after(0.5, "enter")
      end
      function Door:enter() print("enter", time.tick) world.change(self.next) end
      function Door:on_destroy() print("gone", time.tick) end
      return Door)");
  write_scene("assets/main.scene", scripted("door", "door"));
  ReadCounts reads;
  LiveGame game(*this, {}, {}, {}, reads.options());
  EXPECT_EQ(reads.of("assets/second.wav"), 0);
  game.step(20);
  const int before = reads.total();
  EXPECT_EQ(reads.of("assets/second.wav"), 1);
  game.step(30);
  EXPECT_EQ(game.said(), "loaded\t8\t1.0\ttrue\tfalse\nenter\t38\ngone\t39\n");
  EXPECT_TRUE(game.node("second"));
  EXPECT_EQ(reads.total(), before);
}

TEST_F(SceneChange, ProgressGoesByBytesNeverBackAndEndsAtExactlyOne) {
  write("helio.json", R"({"format": "helio.project", "version": 1, "load_kib_per_frame": 64})");
  write("assets/second.wav", wav_file(1, std::vector<std::int16_t>(70'000, 1)));
  LiveGame game(*this);
  const Guid next = game.guid("assets/next.scene");
  double bytes = 0;
  for (const AssetRecord* const asset : game.assets.catalog().needed_by(next)) {
    bytes += static_cast<double>(asset->facts.size);
  }
  must(game.scenes().preload(next, {}));
  game.step(8);
  for (int read = 0; read < bytes; read += 65536) {
    EXPECT_NEAR(game.scenes().progress(next), read / bytes, 1e-4);
    game.step();
  }
  EXPECT_EQ(game.scenes().progress(next), 1);
}

TEST_F(SceneChange, ALoadThatIsCancelledOrWhoseOwnerIsGoneNeverArrives) {
  LiveGame game(*this);
  const Guid next = game.guid("assets/next.scene");
  must(game.scenes().change(next, {}));
  game.step(5);
  game.scenes().remove(next);
  game.step(20);
  must(game.scenes().add(next, {game.node("first")}));
  game.step(5);
  game.scene().destroy(game.node("first"));
  game.step(20);
  EXPECT_FALSE(game.node("second"));
  EXPECT_EQ(game.scenes().progress(next), 0);
  EXPECT_EQ(held_paths(game), "assets/first.wav assets/shared.wav ");
}

TEST_F(SceneChange, EachOwnerOfALoadHearsOnceAndItLastsWhileAnyIsThere) {
  write("assets/door.lua", "return { on_loaded = function(self) print(self.entity.name) end }");
  write_scene("assets/main.scene", text("{}, {}, {}", scripted("gone", "door"),
                                        scripted("early", "door"), scripted("late", "door")));
  LiveGame game(*this);
  const auto ask = [&](std::string_view uid) {
    must(game.scenes().preload(game.guid("assets/next.scene"), {game.node(uid)}));
  };
  ask("gone");
  ask("early");
  game.scene().destroy(game.node("gone"));
  game.step(20);
  for (int tick = 0; tick < 3; ++tick, game.step()) {
    ask("late");
  }
  EXPECT_EQ(game.said(), "early\nlate\n");
}

TEST_F(SceneChange, AChangeThatHasBegunToClearTheWorldCannotBeRemoved) {
  write("assets/door.lua", R"(
      local NEXT = assets.lazy("assets/next.scene")
      return { on_start = function() world.change(NEXT) end,
               on_destroy = function() world.remove(NEXT) end })");
  write_scene("assets/main.scene", scripted("door", "door"));
  LiveGame game(*this);
  game.step(20);
  EXPECT_TRUE(game.node("second"));
}

TEST_F(SceneChange, AnAddedSceneComesOnceGoesAloneAndDumpsBesideTheOther) {
  LiveGame game(*this);
  const Guid next = game.guid("assets/next.scene");
  for (int tick = 0; tick < 30; ++tick, game.step()) {
    must(game.scenes().add(next, {}));
  }
  EXPECT_EQ(game.world().size(), 4U);
  EXPECT_EQ(game.scenes().current(), game.guid("assets/main.scene"));
  write("assets/dumped.scene", dump_scene(game.scene()));
  game.reload();
  game.scenes().remove(next);
  game.step();
  EXPECT_EQ(game.world().size(), 2U);
  EXPECT_TRUE(game.node("first") && game.node("shared"));
  change_to(game, "assets/dumped.scene");
  EXPECT_EQ(game.world().size(), 4U);
}

TEST_F(SceneChange, PersistentNodesOutliveAChangeWithTheirStateAndAreNotMadeTwice) {
  write("assets/hero.lua", R"(
      local Hero = { props = { hop = asset("assets/first.wav") } }
      function Hero:on_create() self.ticks = 0 print("created") end
      function Hero:on_update() self.ticks = self.ticks + 1 end
      function Hero:on_ask() print(self.ticks == time.tick) end
      return Hero)");
  write("assets/fan.lua", R"(
      local Fan = { props = { idol = prop.entity(), hat = prop.entity() } }
      function Fan:on_start() self.idol:send("ask") print(self.hat.parent == self.idol) end
      return Fan)");
  const std::string hero = scripted("hero", "hero", R"("persistent": true, "parent": "start",)") +
                           R"(, {"uid": "hat", "parent": "hero"},
      {"uid": "start", "components": {"Transform": {"position": [1, 2, 3]}}})";
  write_scene("assets/main.scene", hero);
  write_scene("assets/next.scene", hero + R"(, {"uid": "fan", "components": {"Scripts": [
      {"asset": "assets/fan.lua", "props": {"idol": {"node": "hero"}, "hat": {"node": "hat"}}}]}})");
  write_scene("assets/void.scene", "");
  LiveGame game(*this);
  const Entity first = game.node("hero");
  change_to(game, "assets/void.scene");
  EXPECT_EQ(game.world().size(), 2U);
  EXPECT_EQ(game.get<Transform>(first).position, Vec3(1, 2, 3));
  EXPECT_EQ(held_paths(game), "assets/first.wav assets/hero.lua ");
  change_to(game, "assets/next.scene");
  EXPECT_EQ(game.node("hero"), first);
  EXPECT_EQ(game.said(), "created\ntrue\ntrue\n");

  change_to(game, "assets/void.scene");
  game.scene().destroy(first);
  game.step();
  EXPECT_EQ(held_paths(game), "");
}

/// The first node refers to the last, and a ball comes long before its floor.
std::string crowd(int count) {
  std::string nodes = R"({"uid": "ball", "components": {"Transform": {"position": [0, 1, 0]},
      "RigidBody": {}, "Collider": {"shape": "sphere"}}})";
  for (int number = 0; number < count; ++number) {
    nodes += text(R"(, {{"uid": "n{}", "components": {{"Scripts": [{{"asset": "assets/one.lua",
        "props": {{"other": {{"node": "n{}"}}}}}}]}}}})",
                  number, count - 1 - number);
  }
  return nodes + R"(, {"uid": "floor", "components": {"Collider": {"size": [9, 1, 9]}}})";
}

constexpr std::string_view one_of_crowd = R"(
    local One = { props = { other = prop.entity() } }
    function One:on_create()
      assert(self.other.valid)
      world.state.created = (world.state.created or 0) + 1
    end
    function One:on_start()
      assert(world.state.created == 1500 and self.other:script("one"))
      self.started = true
    end
    function One:on_update() assert(self.started) end
    return One)";

TEST_F(SceneChange, ALargeSceneArrivesOverTicksYetEveryScriptStartsAfterAllAreCreated) {
  write("assets/one.lua", one_of_crowd);
  write_scene("assets/next.scene", crowd(1500));
  LiveGame game(*this);
  must(game.scenes().add(game.guid("assets/next.scene"), {}));
  std::size_t most_in_a_tick = 0;
  for (int tick = 0; tick < 90; ++tick) {
    const std::size_t before = game.world().size();
    game.step();
    most_in_a_tick = std::max(most_in_a_tick, game.world().size() - before);
  }
  EXPECT_EQ(game.world().size(), 1504U);
  EXPECT_EQ(most_in_a_tick, 512U);
  EXPECT_NEAR(game.get<Transform>(game.node("ball")).position.y, 1, 0.03);
}

TEST_F(SceneChange, ASnapshotFromAnyTickOfALoadPlaysOnToTheSameHash) {
  write("assets/one.lua", one_of_crowd);
  write_scene("assets/next.scene", crowd(1500));
  LiveGame game(*this);
  must(game.scenes().add(game.guid("assets/next.scene"), {}));
  std::vector<Bytes> snapshots;
  constexpr int ticks = 32;
  for (int tick = 0; tick < ticks; ++tick, game.step()) {
    snapshots.push_back(must(game.simulation.save()));
  }
  const std::uint64_t hash = must(game.simulation.state_hash());
  for (int tick = 0; tick < ticks; tick += 2) {
    LiveGame other(*this, {}, snapshots[tick]);
    other.step(ticks - tick);
    EXPECT_EQ(must(other.simulation.state_hash()), hash) << tick;
  }
}

TEST_F(SceneChange, ADamagedSceneIsReportedAndTheGameGoesOnInTheOldOne) {
  write("assets/door.lua", R"(
      local Door = { props = { next = assets.lazy("assets/next.scene") } }
      function Door:on_start() world.change(self.next, { owner = self.entity }) end
      function Door:on_load_failed(scene) print("failed", scene == self.next) end
      return Door)");
  write_scene("assets/main.scene", scripted("door", "door"));
  LiveGame game(*this);
  const AssetRecord& next = *game.assets.catalog().find("assets/next.scene");
  must(write_file(content_file(cooked_folder(path()), next.content), "cut"));
  game.step(20);
  EXPECT_TRUE(game.node("door"));
  EXPECT_TRUE(contains(game.lines, "assets/next.scene: its cooked data is damaged"));
  EXPECT_TRUE(contains(game.lines, "failed\ttrue"));
  game.expected_faults = 1;
}

TEST_F(SceneChange, AFaultInOneNodeOfAnArrivingSceneSparesTheOthers) {
  write("assets/hello.lua", "return { on_start = function() print('hello') end }");
  write_scene("assets/next.scene", R"(
      {"uid": "bad", "components": {"Character": {}, "RigidBody": {},
         "Scripts": [{"asset": "assets/hello.lua", "props": {"unknown": 1}}]}}, )" +
                                       scripted("good", "hello"));
  LiveGame game(*this);
  change_to(game, "assets/next.scene");
  EXPECT_TRUE(contains(game.lines, "unknown property"));
  EXPECT_TRUE(contains(game.lines, "remove the RigidBody"));
  EXPECT_TRUE(game.lines.ends_with("\nhello\n"));
  game.expected_faults = 2;
}

TEST_F(SceneChange, LiveASlowLoadIsJournaledAsLateAndNoTickWaits) {
  std::latch disk(1);
  LiveGame game(*this, {}, {}, {}, {.before_read = [&](const AssetRecord& record) {
    if (record.path == "assets/second.wav") {
      disk.wait();
    }
  }});
  game.scenes().set_live(true);
  must(game.scenes().change(game.guid("assets/next.scene"), {}));
  game.step(50);
  EXPECT_TRUE(game.node("first"));
  EXPECT_EQ(game.scenes().counts().late, 50U - 8);
  ASSERT_EQ(game.simulation.journal().delivered().size(), 1U);
  EXPECT_EQ(game.simulation.journal().delivered().front().type().name, "LoadsLate");
  disk.count_down();
  game.assets.wait_for_reads();
  game.step();
  EXPECT_TRUE(game.node("second"));
}

}  // namespace
}  // namespace helio::testing
