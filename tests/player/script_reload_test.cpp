#include "tests/player/scripted_project.hpp"

namespace helio::testing {
namespace {

struct ScriptReload : ScriptedProject {
  ScriptReload() {
    write_scene("assets/main.scene",
                scripted("a", "s", R"("speed": 5)") + "," + scripted("b", "s"));
  }

  static std::string both(LiveGame& game, std::string_view fields) {
    return lua(game, text(R"(local function of(self) return {{ {} }} end
                             return of(world.find("a"):script("s")), of(world.find("b"):script("s")))",
                          fields));
  }

  static constexpr std::string_view counter = R"(S.props = { speed = 1 }
      function S:on_create() self.count = 0 end
      function S:on_update() self.count = self.count + self.speed end)";
};

TEST_F(ScriptReload, SwapsTheCodeAndKeepsStateTimersAndListeners) {
  const auto version = [&](std::string_view word) {
    write_script("s", text(R"(S.props = {{ speed = 1 }}
        function S:on_create()
          self.other, self.list = world.find("a"), {{ vec3(1, 2, 3) }}
          self.same = self.list
          self:after(self.speed, "say")
          self:listen("ping")
        end
        function S:say() print("{0}", self.entity.name, time.tick) end
        function S:on_ping() self:say() end
        function S:on_reload() print("reloaded", self.entity.name) end)",
                           word));
  };
  version("old");
  LiveGame game(*this);
  game.step(10);
  version("new");
  game.reload();
  EXPECT_EQ(game.said(), "reloaded\ta\nreloaded\tb\ntick 10: reloaded assets/s.lua\n");
  game.step(60);
  lua(game, "world.emit('ping')");
  EXPECT_EQ(game.said(), "new\tb\t60\nnew\ta\t71\nnew\tb\t71\n");
  EXPECT_EQ(both(game, "self.other, self.list, self.same == self.list"),
            "{ Entity(a), { vec3(1, 2, 3) }, true }, { Entity(a), { vec3(1, 2, 3) }, true }");
}

TEST_F(ScriptReload, ANewTablePropertyGivesEachInstanceItsOwnDefault) {
  write_script("s", counter);
  LiveGame game(*this);
  game.step(2);
  write_script("s", "S.props = { speed = 1, bag = { 'rope' } }");
  game.reload();
  lua(game, "table.insert(world.find('a'):script('s').bag, 'key')");
  EXPECT_EQ(both(game, "self.count, self.bag"), R"({ 10, { "rope", "key" } }, { 2, { "rope" } })");
}

TEST_F(ScriptReload, APropertyTakesItsNewDefaultOnlyWherePlayAndTheSceneLeftIt) {
  write_script("s", "S.props = { speed = 1, lives = 3, tags = { 'x' } }");
  LiveGame game(*this);
  lua(game, "local a = world.find('a'):script('s') a.lives = 2 a.tags[2] = 'y'");
  write_script("s", "S.props = { speed = 7, lives = 9, tags = { 'z' } }");
  game.reload();
  EXPECT_EQ(both(game, "self.speed, self.lives, self.tags"),
            R"({ 5, 2, { "x", "y" } }, { 7, 9, { "z" } })");
}

TEST_F(ScriptReload, UsersOfAnEditedModuleSeeItAlsoThroughTheirState) {
  write("assets/kinds.lua", R"(local Kind = {} Kind.__index = Kind
      function Kind:roar() return "old " .. self.name end
      return { Kind = Kind, bear = { size = 1 } })");
  write_script("s", R"(local kinds = require("assets.kinds") S.props = { speed = 1 }
      function S:on_create() self.kind, self.pet = kinds.bear, setmetatable({ name = "Bo" }, kinds.Kind) end
      function S:size() return kinds.bear.size end)");
  LiveGame game(*this);
  write("assets/kinds.lua", R"(local Kind = {} Kind.__index = Kind
      function Kind:roar() return "new " .. self.name end
      return { Kind = Kind, ant = { size = 0 }, bear = { size = 2 } })");
  game.reload();
  EXPECT_TRUE(contains(both(game, "self:size(), self.kind.size, self.pet:roar()"),
                       R"({ 2, 2, "new Bo" })"));
}

TEST_F(ScriptReload, RunsTheChainOfMigrationsInOrder) {
  write_script("s", counter);
  LiveGame game(*this);
  game.step(2);
  write_script("s", R"(S.version, S.props = 3, { speed = 1 }
      S.migrations = {
        [1] = function(self) self.total, self.count = self.count, nil end,
        [2] = function(self) self.total = { self.total * 10 } end,
      })");
  game.reload();
  write_script("s", "S.version, S.props = 3, { speed = 1 }");
  game.reload();
  EXPECT_EQ(both(game, "self.total, self.count"), "{ { 100 } }, { { 20 } }");
}

TEST_F(ScriptReload, WhatAMigrationWritesToAPropertyStays) {
  write_script("s", counter);
  LiveGame game(*this);
  write_script("s", R"(S.version, S.props = 2, { speed = 1 }
                       S.migrations = { function(self) self.speed = self.speed * 10 end })");
  game.reload();
  EXPECT_EQ(both(game, "self.speed"), "{ 50 }, { 10 }");
}

TEST_F(ScriptReload, WhatTheNewCodeLacksIsNamedByItsPath) {
  write_script("s", R"(local BEAR = {} S.props = { speed = 1 } function S:beat() end
      function S:on_create() self.pets = { BEAR } self:every(1, "beat") end)");
  LiveGame game(*this);
  write_script("s", "S.props = { speed = 1 } function S:best() end");
  game.reload();
  EXPECT_TRUE(contains(game.lines, "assets/s.lua: self.pets[1] was a table of assets/s.lua that"));
  EXPECT_TRUE(
      contains(game.lines, R"(a timer will call nothing, as the script has no method "beat")"));
}

TEST_F(ScriptReload, WhenAnyStepFailsTheOldCodeAndStateStay) {
  const std::string first = "[1] = function(self) self.count = -1 end, ";
  for (const auto& [steps, cause] : std::map<std::string, std::string>{
           {first + "[2] = function(self) assert(self.speed == 5, 'no way') end",
            R"(assets/s.lua:2: node "b": migrating from version 2: no way)"},
           {first, "nothing takes that to 3"},
           {first + "[2] = function(self) self.entity:destroy() end", "or in a migration"},
           {first + "[2] = function(self) self.entity.name = 'x' end", "or in a migration"},
           {first + "[2] = function(self) self.count = { print } end", "self.count[1] cannot be"},
           {"error('at the top')", "assets/s.lua:2: at the top"}}) {
    write_script("s", counter);
    LiveGame game(*this);
    LiveGame undisturbed(*this);
    write_script("s",
                 text("S.version, S.props, S.migrations = 3, {{ speed = 1 }}, {{ {} }}", steps));
    game.reload();
    undisturbed.step();
    EXPECT_TRUE(contains(game.lines, cause));
    EXPECT_TRUE(contains(game.lines, "the game goes on with the old code"));
    EXPECT_EQ(must(game.simulation.state_hash()), must(undisturbed.simulation.state_hash()));
    game.step();
    EXPECT_EQ(both(game, "self.count"), "{ 10 }, { 2 }");
    game.expected_faults = 1;
  }
}

TEST_F(ScriptReload, ARenamedPropertyIsCarriedIfThatIsDeclaredAndElseKeptAndReported) {
  write_script("s", counter);
  LiveGame declared(*this);
  LiveGame undeclared(*this);
  lua(declared, "world.find('b'):script('s').speed = 3");
  write_script("s", "S.props = { pace = 1 }");
  undeclared.reload();
  EXPECT_TRUE(
      contains(undeclared.said(), R"(node "a" sets the property "speed", which the script)"));
  EXPECT_TRUE(contains(both(undeclared, "self.pace, self.speed"), "{ 1, 5 }, "));

  write_script("s", "S.props, S.renamed = { pace = 1 }, { speed = 'pace' }");
  declared.reload();
  EXPECT_EQ(both(declared, "self.pace, self.speed"), "{ 5 }, { 3 }");
  LiveGame fresh(*this);  // The scene still has the former name.
  EXPECT_EQ(both(fresh, "self.pace, self.speed"), "{ 5 }, { 1 }");
}

TEST_F(ScriptReload, AnInstanceThatAnErrorStoppedGoesOnOnceItIsMended) {
  const auto version = [&](std::string_view line) {
    write_script("s", text(R"(S.props = {{ speed = 1 }}
        function S:on_create() self.count = 0 self:every(0, "beat") end
        function S:beat() {} self.count = self.count + 1 end)",
                           line));
  };
  version("assert(self.speed == 1)");
  LiveGame game(*this);
  game.step(5);
  version("");
  game.reload();
  EXPECT_EQ(both(game, "self.count"), "{ 1 }, { 5 }");
  game.expected_faults = 1;
}

TEST_F(ScriptReload, ReachesScriptsThatAreStreamedOut) {
  write_script("s", "function S:on_create() self.old = 4 end");
  write_world(8, 1, thing("keeper", {5, 1, 5}, R"(, "Scripts": [{"asset": "assets/s.lua"}])"));
  LiveGame game(*this);
  go_to(game, 75);
  ASSERT_FALSE(game.node("keeper"));
  write_script("s", R"(S.version, S.migrations = 2, { function(self) self.new = self.old * 2 end }
                       function S:on_stream_in() print(self.new) end)");
  game.reload();
  game.said();
  go_to(game, 5);
  EXPECT_EQ(game.said(), "8\n");
}

TEST_F(ScriptReload, TheConsoleKeepsTheRulesAndALineThatPassesALimitEndsTheRun) {
  write_script("s", counter);
  LiveGame game(*this);
  EXPECT_EQ(lua(game, "1 + 1, 'a', nil, 0.5"), R"(2, "a", nil, 0.5)");
  EXPECT_EQ(lua(game, "world.state.x = { 1, k = true }"), "");
  EXPECT_EQ(lua(game, "world.state"), "{ x = { 1, k = true } }");
  EXPECT_TRUE(contains(lua(game, "x = 1"), "error: cannot set the global \"x\""));
  EXPECT_EQ(lua(game, "io, os, load"), "nil, nil, nil");
  EXPECT_TRUE(contains(lua(game, "1 +"), "error: "));
  EXPECT_FALSE(game.simulation.quitting());
  EXPECT_TRUE(contains(lua(game, "pcall(string.rep, 'x', 1 << 31 - 1)"), "MiB of memory"));
  EXPECT_TRUE(game.simulation.quitting());
  game.expected_faults = 1;
}

}  // namespace
}  // namespace helio::testing
