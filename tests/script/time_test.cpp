// Scripts under pause and time scale, on nodes that are switched off, and in pools.
#include "helio/scene/pool.hpp"
#include "tests/script/script_world.hpp"

namespace helio::testing {
namespace {

constexpr std::string_view clockwork = R"lua(
  function S:on_create() self.seconds = 0 self:after(0.5, "ring") end
  function S:on_update(dt) self.seconds = self.seconds + dt end
  function S:ring() print(self.entity.name, time.tick, ("%.3f"):format(self.seconds)) end
  return S)lua";

struct ScriptTime : ::testing::Test, ScriptWorld {
  /// "plain" and "menu" each ring after half a second, and `director` is a script's `on_update`.
  void play(std::string_view director, int ticks) {
    add_script("plain.lua", text("local S = {{}} {}", clockwork));
    add_script("menu.lua", text("local S = {{ always = true }} {}", clockwork));
    add_script(
        "director.lua",
        text("local S = {{ always = true }} function S:on_update() {} end return S", director));
    must(scene.load(add_scene(
        "a.scene", {{"plain", "plain.lua"}, {"menu", "menu.lua"}, {"director", "director.lua"}})));
    for (int tick = 0; tick < ticks; ++tick) {
      step();
      must(simulation.restore(must(simulation.save())));
    }
  }
};

TEST_F(ScriptTime, APauseStopsUpdatesAndTimersOfAllButThoseThatAlwaysRun) {
  play("time.paused = time.tick >= 9 and time.tick < 49", 80);
  EXPECT_EQ(take_log(), "menu\t30\t0.500\nplain\t70\t0.500\n");
}

TEST_F(ScriptTime, TheScaleStretchesUpdatesTimersAndNow) {
  play("time.scale = 0.25 if time.tick == 41 then print(time.now * 60) end", 120);
  EXPECT_EQ(take_log(), "11.0\nplain\t117\t0.500\nmenu\t117\t0.500\n");
}

TEST_F(ScriptTime, ANodeThatIsSwitchedOffWaitsWithItsTimers) {
  play("world.find('plain').active = time.tick < 9 or time.tick >= 49", 80);
  EXPECT_EQ(take_log(), "menu\t30\t0.500\nplain\t70\t0.500\n");
}

TEST(ScriptTimeRules, AWrongWriteSaysWhy) {
  EXPECT_HAS(output_of("time.scale = -1"), "time.scale");
  EXPECT_HAS(output_of("time.scale = 0/0"), "time.scale");
  EXPECT_HAS(output_of("time.paused = 1"), "time.paused");
  EXPECT_HAS(output_of("time.tick = 1"), "time.tick, which is read-only");
  EXPECT_HAS(output_of("time.pased = true"), "did you mean \"paused\"");
  EXPECT_HAS(output_of("", "time.paused = true"), "while a file loads");
}

TEST(ScriptActivity, EachScriptHearsOnceOfEachChangeEvenOneThatItUndoes) {
  ScriptWorld world;
  world.add_script("child.lua", R"lua(local S = {}
    function S:on_activate() print("on", self.entity.active, self.entity.active_in_world) end
    function S:on_deactivate()
      print("off", self.entity.active, self.entity.active_in_world)
      if self.stubborn then self.entity.parent.active = true end
    end
    return S)lua");
  world.add_script("parent.lua", script_of(R"lua(
    self.entity.active = false self.entity.active = false self.entity.active = true
    self.entity.children[1]:script("child").stubborn = true
    self.entity.active = false
    print(self.entity.active))lua"));
  must(world.scene.load(world.add_scene("a.scene", {{"a", "parent.lua"}, {"b", "child.lua", 0}})));
  EXPECT_EQ(world.take_log(),
            "off\ttrue\tfalse\non\ttrue\ttrue\noff\ttrue\tfalse\non\ttrue\ttrue\ntrue\n");
}

TEST(ScriptActivity, ANodeSwitchedOffBeforeItsOnCreateHearsOnlyOfLaterChanges) {
  ScriptWorld world;
  world.add_script("a.lua", R"lua(local S = {}
    function S:on_create() world.find("b").active = false end
    function S:on_start() world.find("b").active = true end
    return S)lua");
  world.add_script("b.lua", R"lua(local S = {}
    function S:on_create() print("create", self.entity.active) self:after(1e308, "on_create") end
    function S:on_activate() print("on") end
    function S:on_deactivate() print("off") end
    return S)lua");
  must(world.scene.load(world.add_scene("a.scene", {{"a", "a.lua"}, {"b", "b.lua"}})));
  EXPECT_EQ(world.take_log(), "create\tfalse\non\n");
  must(world.simulation.restore(must(world.simulation.save())));
}

TEST(ScriptPools, ACopyCountsAsOutWhileItsOwnScriptsRun) {
  ScriptWorld world;
  world.add_script("split.lua", R"lua(local S = {}
    function S:on_take()
      local pool = world.find("hero").Pool
      print(pool:take() ~= nil)
      pool:give_back(self.entity)
    end
    return S)lua");
  world.add_scene("split.scene", {{"split", "split.lua"}});
  must(world.load_script(script_of(R"lua(
    self.entity:add("Pool", { prefab = asset("split.scene"), size = 2, when_empty = "nothing" })
    self.entity.Pool:take()
    print(self.entity.Pool.left))lua")));
  EXPECT_EQ(world.take_log(), "false\ntrue\n2\n");
}

TEST(ScriptMemory, CallsWithLongTextsAndListsLeaveTheHeapAloneOnceWarm) {
  ScriptWorld world;
  world.add_script("a.lua", R"lua(local S = {}
    function S:on_update()
      local found = world.find("a name that is too long to lie within a string")
      assert(found.name == found.children[1].parent.name)
      assert(#world.tagged(found.name .. "_tag") == 1 and #world.with("Transform") == 2)
      found.children[1].active = time.tick % 2 == 0
      self:after(0, "a_method_whose_name_is_rather_long")
    end
    function S:a_method_whose_name_is_rather_long() self.entity:send("a message with a long name") end
    return S)lua");
  must(world.scene.load(world.add_scene(
      "a.scene", {{"a name that is too long to lie within a string", "a.lua"}, {"b", "[]", 0}})));
  const auto engine_allocations = [] {
    return thread_allocations() - heap_use(Owner::named("lua")).allocations;
  };
  world.step(10);
  const std::uint64_t warm = engine_allocations();
  world.step(100);
  EXPECT_EQ(engine_allocations(), warm);
  EXPECT_EQ(world.take_log(), "");
}

TEST(ScriptPools, HooksComeInOrderAndNoStateOrTimerOutlivesAUse) {
  ScriptWorld world;
  world.add_script("bullet.lua", R"lua(local S = { props = { hits = 0 } }
    function S:on_create() print("create") self:after(0.04, "late") end
    function S:on_take() print("take", self.hits, self.mark) self.hits, self.mark = 5, true end
    function S:on_return() print("return", self.hits) end
    function S:on_destroy() print("destroy") end
    function S:late() print("late") end
    return S)lua");
  world.add_scene("bullet.scene", {{"bullet", "bullet.lua"}});
  must(world.load_script(R"lua(local S = {}
    function S:on_create() self.entity:add("Pool", { prefab = asset("bullet.scene"), size = 3 }) end
    function S:on_update()
      local pool = self.entity.Pool
      if time.tick % 2 == 0 then self.bullet = pool:take() else pool:give_back(self.bullet) end
      print(pool.left)
    end
    return S)lua"));
  world.step(4);
  const std::string use = "create\ntake\t0\tnil\n2\n3\nreturn\t5\ndestroy\n";
  EXPECT_EQ(world.take_log(), use + use);
}

}  // namespace
}  // namespace helio::testing
