#include "tests/script/script_world.hpp"

namespace helio::testing {
namespace {

/// `on_start` has run once it is made.
struct Later : ScriptWorld {
  explicit Later(std::string_view on_start, std::string_view methods = {}) {
    must(load_script(script_of(text("local e = self.entity e:add('Health') {}", on_start),
                               text("function S:say(...) print(time.tick, ...) end {}", methods))));
  }

  Vec3 position() { return world().get<Transform>(node("hero"))->position; }
  const Health& health() { return *world().get<Health>(node("hero")); }
};

TEST(Tween, FollowsItsEaseAndEndsExactlyOnItsValue) {
  // A quarter of the way through: t, t², t(2 − t) and t²(3 − 2t).
  for (const auto& [ease, share] : std::map<std::string, float>{
           {"linear", 0.25F}, {"in", 0.0625F}, {"out", 0.4375F}, {"in_out", 0.15625F}}) {
    Later game(text(R"(self:tween(e, "Transform.position", vec3(0.7, 0, 16), 1,
                                  {{ ease = "{}", done = "say" }}))",
                    ease));
    game.step(16);
    EXPECT_TRUE(near(game.position(), share * Vec3(0.7, 0, 16))) << ease;
    game.step(60);
    EXPECT_EQ(game.position(), Vec3(0.7, 0, 16));
    EXPECT_EQ(game.lines, "60\n");
  }
}

TEST(Tween, TurnsAtConstantSpeedAndKeepsAWholeNumberWhole) {
  Later game(R"(self:tween(e, "Transform.rotation", quat.yaw_pitch_roll(2, 0, 0), 1)
                self:tween(e, "Health.lives", 13, 1))");
  game.step(17);
  EXPECT_NEAR(glm::angle(game.world().get<Transform>(game.node("hero"))->rotation), 2 * 16 / 60.0,
              1e-4);
  EXPECT_EQ(game.health().lives, 6);  // 3 + 10 × 16/60 is 5.67.
  EXPECT_EQ(game.lines, "");
}

TEST(Tween, ALaterOneOfTheSameFieldTakesOverFromWhereItIs) {
  Later game(R"(self:tween(e, "Health.points", 0, 1, { done = "say" }) self:after(0.5, "heal"))",
             R"(function S:heal() self:tween(self.entity, "Health.points", 80, 1) end)");
  game.step(61);
  EXPECT_FLOAT_EQ(game.health().points, 65);  // Half way from 50 to 80.
  game.step(60);
  EXPECT_EQ(game.health().points, 80);
  EXPECT_EQ(game.lines, "");
}

TEST(Tween, FollowsTheTimeScaleInEveryTickAndWaitsWhileItsNodeIsOff) {
  Later game(R"(time.scale = 0.25 self:tween(e, "Health.points", 40, 1))");
  game.step(3);
  EXPECT_FLOAT_EQ(game.health().points, 99.5F);
  game.scene.set_active(game.node("hero"), false);
  game.step(50);
  game.scene.set_active(game.node("hero"), true);
  game.step(1);
  EXPECT_FLOAT_EQ(game.health().points, 99.25F);
}

TEST(Tween, WhatCannotBeTweenedIsAnErrorAtItsLine) {
  for (const auto& [call, cause] : std::map<std::string, std::string>{
           {R"(e, "Transform.postion", vec3(), 1)", R"(did you mean "position")"},
           {R"(e, "Health.points", -1, 1)", "below the minimum"},
           {R"(e, "Transform.forward", vec3(), 1)", "read-only"},
           {R"(e, "Light.intensity", 1, 1)", "has no component for Light.intensity"},
           {R"(e, "Transform.position", 1, 1)", "is a vec3, which cannot go over into a number"},
           {R"(e, "Transform.position", vec3(), -1)", "expected a time in seconds"},
           {R"(e, "Transform.position", vec3(), 1, { ease = "inout" })", R"(mean "in_out")"},
           {R"(e, "Transform.position", vec3(), 1, { done = "sa" })", R"(no method "sa")"},
           {R"("Transform.position", vec3(), 1)", "write self:tween(entity,"}}) {
    const Later game(text("self:tween({})", call));
    EXPECT_HAS(game.lines, "main.lua:2: ");
    EXPECT_HAS(game.lines, cause);
  }
}

constexpr std::string_view dialogue = R"(self.id = self:sequence {
    { call = "say", "hello", 2 }, { await = "dismissed" }, { wait = 2 }, { call = "say", "open" } })";

TEST(Sequence, CallsAtOnceThenAwaitsAMessageOrAnEventAndWaits) {
  for (const std::string_view signal :
       {R"(self.entity:send("dismissed"))", R"(world.emit("dismissed"))"}) {
    Later game(dialogue,
               text("function S:on_update() if time.tick == 200 then {} end end", signal));
    game.step(400);
    EXPECT_EQ(game.lines, "0\thello\t2\n321\topen\n");
  }
  Later game(
      R"(self:sequence { { await = "struck" }, { call = "say" } })",
      "function S:on_update() if time.tick == 5 then combat.strike(self.entity, self.entity) "
      "end end");
  game.step(10);
  EXPECT_EQ(game.lines, "6\n");
}

TEST(Sequence, MayBeCancelledByItsOwnStep) {
  Later game(R"(self.id = self:sequence { { wait = 0 }, { call = "stop" }, { call = "say" } })",
             "function S:stop() print(self:cancel(self.id)) end");
  game.step(5);
  EXPECT_EQ(game.lines, "true\n");
}

TEST(Sequence, AWrongStepIsRefusedBeforeAnyIsTaken) {
  EXPECT_HAS(Later(R"(self:sequence { { call = "say" }, { call = "sai" } })").lines,
             R"(main.lua:2: node "hero": sequence: step 2: the script has no method "sai")");
  EXPECT_HAS(Later(R"(self:sequence { { wait = 1, await = "x" } })").lines, "step 1: expected {");
  EXPECT_HAS(Later(R"(self:sequence { call = "say" })").lines, "braces of its own");
  EXPECT_HAS(Later(R"(self:sequence { "say" })").lines, "step 1: expected {");
  EXPECT_HAS(Later(R"(self:sequence { { call = "say", print } })").lines, "not a function");
}

TEST(Sequence, AndATweenGoOnFromASnapshotOfAnyTick) {
  const std::string start =
      text(R"({} self:tween(e, "Transform.position", vec3(3, 2, 1), 3, {{ done = "say" }})
              self:after(0.3, "dismiss"))",
           dialogue);
  constexpr std::string_view methods = R"(function S:dismiss() world.emit("dismissed") end)";
  Later whole(start, methods);
  whole.step(200);
  for (int tick = 0; tick < 200; tick += 9) {
    Later first(start, methods);
    first.step(tick);
    Later second(start, methods);
    must(second.simulation.restore(must(first.simulation.save())));
    second.step(200 - tick);
    EXPECT_EQ(must(second.simulation.state_hash()), must(whole.simulation.state_hash())) << tick;
  }
}

TEST(Enabling, ComesAfterStartAndIsAlwaysPairedWithDisabling) {
  ScriptWorld game;
  must(game.load_script(R"(local S = {}
      for _, name in ipairs { "create", "start", "enable", "disable", "destroy" } do
        S["on_" .. name] = function() print(name) end
      end
      return S)"));
  const Entity hero = game.node("hero");
  EXPECT_EQ(game.take_log(), "create\nstart\nenable\n");
  game.scene.set_active(hero, false);
  game.scene.set_active(hero, true);
  EXPECT_EQ(game.take_log(), "disable\nenable\n");
  game.scene.destroy(hero);
  game.step();
  EXPECT_EQ(game.take_log(), "disable\ndestroy\n");
}

}  // namespace
}  // namespace helio::testing
