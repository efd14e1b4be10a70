// State machines: transitions, fades, blends, layers, root motion, and their state.
#include "helio/cook/database/move.hpp"
#include "helio/core/random.hpp"
#include "helio/physics/components.hpp"
#include "tests/anim/puppet.hpp"

namespace helio::testing {
namespace {

struct Machines : ::testing::Test, PuppetProject {
  PuppetWorld& start(std::string_view members) {
    write("assets/m.animator", machine_file(members));
    puppet = world.emplace(*this).add_machine();
    return *world;
  }
  void set(std::string_view name, const Value& value = {}) {
    must(world->animation.set(puppet, name, value));
  }
  std::string_view state_after(int ticks) {
    world->step(ticks);
    return world->animation.state(puppet);
  }

  std::optional<PuppetWorld> world;
  Entity puppet;
};

constexpr std::string_view busy_machine = R"(
  "parameters": {"speed": 0, "hurt": "trigger", "awake": true},
  "states": {"idle": {}, "run": {"clip": "Back"}, "ouch": {"clip": "Rise", "wrap": "clamp"}, "sleep": {"clip": "Slide"}},
  "transitions": [
    {"from": "*", "to": "ouch", "when": ["hurt"], "fade": 0.5},
    {"from": "ouch", "to": "idle", "exit_time": 0.25, "fade": 0.5},
    {"from": ["idle", "sleep"], "to": "run", "when": ["speed >= 2", "awake"], "fade": 0.5},
    {"from": "run", "to": "idle", "when": "speed<2", "fade": 0.5},
    {"from": "idle", "to": "sleep", "when": ["not awake"], "fade": 0.5}])";

TEST_F(Machines, TakeTransitionsByConditionsTriggersAndExitTimes) {
  start(busy_machine);
  set("speed", 1.9);
  EXPECT_EQ(state_after(5), "idle");
  set("speed", 2);
  EXPECT_EQ(state_after(1), "run");
  set("hurt");
  EXPECT_EQ(must(world->animation.get(puppet, "hurt")), Value(true));
  set("awake", false);
  EXPECT_EQ(state_after(30), "ouch");
  EXPECT_EQ(must(world->animation.get(puppet, "hurt")), Value(false));
  EXPECT_EQ(state_after(1), "idle");
  EXPECT_EQ(state_after(1), "sleep");
  EXPECT_TRUE(
      contains(error_of(world->animation.set(puppet, "sped", 1)), R"(did you mean "speed"?)"));
  EXPECT_TRUE(contains(error_of(world->animation.set(puppet, "awake", 1)), "awake"));
  EXPECT_FALSE(world->animation.set(puppet, "speed", std::nan("")));
  EXPECT_TRUE(contains(error_of(world->animation.play(puppet, "rum")), R"(did you mean "run"?)"));
}

TEST_F(Machines, AFadeIsLinearAndNoInterruptionMakesThePoseJump) {
  start(R"("states": {"rest": {}, "back": {"clip": "Back", "wrap": "clamp"},
           "slide": {"clip": "Slide", "wrap": "ping_pong"}, "rise": {"clip": "Rise", "wrap": "clamp"}})");
  must(world->animation.play(puppet, "back", {0.5F}));
  world->step(12);
  EXPECT_TRUE(near(world->tail(puppet), {0, 0, 4 * 0.4F}));
  EXPECT_NEAR(must(world->animation.weight(puppet, "rest")), 0.6, 1e-5);
  Random random{4};
  for (int tick = 0; tick < 2000; ++tick) {
    const Vec3 before = world->tail(puppet);
    if (random.below(4) == 0) {
      must(world->animation.play(
          puppet, std::array{"rest", "back", "slide", "rise"}[random.below(4)], {0.5F}));
    }
    world->step();
    // No two poses are more than √20 apart, a fade takes 30 ticks, and a clip goes at 1 m/s.
    ASSERT_LT(glm::distance(world->tail(puppet), before), std::sqrt(20.0F) / 30 + 1.0F / 60)
        << tick;
  }
}

TEST_F(Machines, ABlendsClipsShareOnePhase) {
  start(R"("parameters": {"x": 1}, "states": {"move": {"blend": "x", "clips": [
      {"clip": "Back", "at": -5}, {"clip": "Slide", "at": 0}, {"clip": "Rise", "at": 4}]}})");
  // Three quarters of one second, and a quarter of two.
  world->step(30);
  const float phase = 0.5F / 1.25F;
  EXPECT_TRUE(near(world->tail(puppet), {0.75F * phase, 0.25F * 2 * phase, 0}, 2e-4F));
  set("x", 100);
  EXPECT_TRUE(near(world->tail(puppet), {0, 2 * phase, 0}, 2e-4F));
}

TEST_F(Machines, ABlendInTwoDimensionsGivesEachClipAloneWhereItStands) {
  start(
      R"("parameters": {"x": 0, "y": 0}, "states": {"move": {"blend": ["x", "y"], "wrap": "clamp", "clips": [
      {"clip": "Back", "at": [0, 0]}, {"clip": "Slide", "at": [1, 0]}, {"clip": "Rise", "at": [0, 1]}]}})");
  world->step(130);
  // At (0.25, 0.25) the bands give 0.75, 0.25 and 0.25, which are then made to add up to 1.
  const std::vector<std::pair<Vec2, Vec3>> cases = {{{0, 0}, {0, 0, 4}},
                                                    {{1, 0}, {1, 0, 0}},
                                                    {{0, 7}, {0, 2, 0}},
                                                    {{0.5F, 0}, {0.5F, 0, 2}},
                                                    {{0.25F, 0.25F}, {0.2F, 0.4F, 2.4F}}};
  for (const auto& [at, expected] : cases) {
    set("x", at.x);
    set("y", at.y);
    EXPECT_TRUE(near(world->tail(puppet), expected, 3e-4F));
  }
}

TEST_F(Machines, AMaskedLayerMovesOnlyItsJointsAndAnAdditiveOneAdds) {
  start(R"("parameters": {"more": 0.5}, "states": {"base": {"clip": "Back"}}, "layers": [
      {"mask": ["hips", "not tail"], "states": {"nod": {"clip": "Nod", "wrap": "clamp"}}},
      {"additive": true, "weight": "more", "states": {"again": {"clip": "Nod", "wrap": "clamp"}}},
      {"additive": true, "states": {"slide": {"clip": "Slide", "wrap": "clamp"}}}])");
  world->step(60);
  EXPECT_TRUE(near(world->tail(puppet), {1, 0, 4}, 2e-4F));
  EXPECT_TRUE(near(world->joint(puppet, "hand"), {0, 1 - std::sqrt(2.0F), std::sqrt(2.0F)}, 4e-3F));
}

TEST_F(Machines, ALayerLeavesAloneWhatItsClipDoesNotDrive) {
  start(
      R"("states": {"base": {"clip": "Back"}}, "layers": [{"states": {"puff": {"clip": "Puff"}}}])");
  world->step(10);
  EXPECT_TRUE(near(world->tail(puppet), {0, 0, 4}));
}

TEST_F(Machines, AFieldIsBlendedFromWhatItWasAndGoesBackToThat) {
  write("assets/c.clip",
        clip_file(R"("tracks": [{"property": "Light.intensity", "keys": [[0, 101], [1, 111]]}])"));
  start(R"("parameters": {"over": 0.1, "added": 0}, "states": {"none": {}}, "layers": [
      {"weight": "over", "states": {"over": {"clip": "assets/c.clip", "speed": 0}, "off": {}}},
      {"weight": "added", "additive": true, "states": {"added": {"clip": "assets/c.clip", "wrap": "clamp"}}}])");
  world->world().add(puppet, Light{.intensity = 1});
  const auto intensity_after = [&](int ticks) {
    world->step(ticks);
    return world->world().get<Light>(puppet)->intensity;
  };
  EXPECT_NEAR(intensity_after(60), 11, 1e-4);
  set("added", 0.5);
  EXPECT_NEAR(intensity_after(9), 16, 1e-4);
  set("added", 0);
  must(world->animation.play(puppet, "off", {1}));
  EXPECT_NEAR(intensity_after(30), 6, 1e-3);
  EXPECT_EQ(intensity_after(31), 1);
}

TEST_F(Machines, AnEventOfABlendFiresOnceAPassWhileTheHeaviestClipChanges) {
  for (const char* const time : {"0.25", "0.35"}) {
    write(text("assets/{}.clip", time),
          clip_file(text(R"("length": 1, "events": [{{"time": {}, "name": "step"}}])", time)));
  }
  start(R"("parameters": {"x": 0.4}, "states": {"move": {"blend": "x", "clips": [
      {"clip": "assets/0.25.clip", "at": 0}, {"clip": "assets/0.35.clip", "at": 1}]}})");
  world->step(18);
  for (const double x : {0.6, 0.4}) {
    set("x", x);
    world->step(42);
    EXPECT_EQ(std::exchange(world->events, {}), "step ");
    world->step(18);
  }
}

constexpr std::string_view walking_machine = R"("root": "hips", "states": {
    "walk": {"clip": "Walk", "root_motion": "move"}, "stand": {},
    "curve": {"clip": "Curve", "root_motion": "move_and_turn", "speed": 1.25}})";

TEST_F(Machines, RootMotionMovesTheNodeAcrossLoopsAndLeavesTheJointAboveIt) {
  start(walking_machine);
  world->world().edit<Transform>(puppet)->rotation = yaw_pitch_roll(pi / 2, 0);
  world->step(150);
  EXPECT_TRUE(near(world->position(puppet), {-5, 0, 0}, 1e-3F));
  EXPECT_TRUE(near(world->joint(puppet, "hips"), {-5, 1, 0}, 1e-3F));
  EXPECT_TRUE(near(world->world().get<Animator>(puppet)->velocity, {-2, 0, 0}, 1e-2F));

  // Two quarters to the left, from facing -X.
  must(world->animation.play(puppet, "curve", {0}));
  world->step(96);
  EXPECT_TRUE(near(world->position(puppet), {-5, 0, 2}, 5e-3F));
  EXPECT_TRUE(near(must(world->animation.joint(puppet, "hips")).rotation * Vec3(0, 0, -1),
                   {1, 0, 0}, 5e-3F));
}

TEST_F(Machines, RootMotionWalksACharacterWhichAWallStops) {
  start(walking_machine);
  world->add_node("floor", {0, -0.5F, 0}, Collider{.size = {50, 1, 50}});
  world->add_node("wall", {0, 0, -3.5F}, Collider{.size = {9, 9, 1}});
  world->world().add(puppet, Character{.radius = 0.5F});
  world->step(60);
  EXPECT_NEAR(world->position(puppet).z, -2, 0.02);
  world->step(60);
  EXPECT_NEAR(world->position(puppet).z, -2.5, 0.05);
  for (const bool on : {false, true}) {
    world->world().edit<Animator>(puppet)->root_motion = on;
    world->step(1);
    EXPECT_NEAR(world->world().get<Character>(puppet)->velocity.z, on ? -2 : 0, 0.01);
  }
  must(world->animation.play(puppet, "stand", {0}));
  world->step(1);
  EXPECT_EQ(world->world().get<Character>(puppet)->velocity.z, 0);
}

TEST_F(Machines, ACrowdHasOneHashOnAnyThreadsAndFromASnapshotInMidFade) {
  write("assets/m.animator", machine_file(busy_machine));
  const auto hash_after = [&](unsigned threads, bool restored) {
    std::optional<PuppetWorld> crowd(std::in_place, *this, threads);
    std::vector<Entity> puppets;
    for (int count = 0; count < 100; ++count) {
      puppets.push_back(crowd->add_machine());
      crowd->world().add(crowd->scene.create_node("flag", puppets.back()), Attachment{"tail"});
    }
    Random random{5};
    for (int tick = 0; tick < 60; ++tick) {
      if (restored && tick == 30) {
        const Bytes snapshot = must(crowd->simulation.save());
        must(crowd.emplace(*this, threads).simulation.restore(snapshot));
      }
      for (int count = 0; count < 10; ++count) {
        must(crowd->animation.set(puppets[random.below(100)], "speed", random.between(0, 4)));
      }
      must(crowd->animation.set(puppets[random.below(100)], "hurt", {}));
      crowd->step();
    }
    return must(crowd->simulation.state_hash());
  };
  const std::uint64_t hash = hash_after(1, false);
  EXPECT_EQ(hash_after(8, false), hash);
  EXPECT_EQ(hash_after(2, true), hash);
}

TEST_F(Machines, AnEditKeepsTheStatesAndParametersThatKeepTheirNames) {
  start(R"("parameters": {"old": 1, "kept": 2}, "states": {"slide": {"clip": "Slide"}})");
  set("kept", 7);
  world->step(15);
  const auto reload = [&](std::string_view members) {
    write("assets/m.animator", machine_file(members));
    must_cook();
    world->scene.reload(must(Catalog::decode(as_bytes(catalog()))));
    world->step(15);
  };
  reload(
      R"("parameters": {"kept": 0}, "states": {"back": {"clip": "Back"}, "slide": {"clip": "Slide", "speed": 2}})");
  EXPECT_TRUE(near(world->tail(puppet), {0.75F, 0, 0}));
  EXPECT_EQ(must(world->animation.get(puppet, "kept")).number(), 7);
  reload(R"("states": {"back": {"clip": "Back"}})");
  EXPECT_TRUE(near(world->tail(puppet), {0, 0, 4}));
}

TEST_F(Machines, AFilesFaultsNameTheirPlace) {
  const auto with_transition = [](std::string_view members) {
    return text(
        R"("parameters": {{"speed": 0, "on": true}}, "states": {{"idle": {{}}}}, "transitions": [{{{}}}])",
        members);
  };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"("states": {"a": {"clip": "Wolk"}})", R"(has no clip "Wolk"; did you mean "Walk"?)"},
      {R"("states": {"a": {"clip": "assets/gone.clip"}})", "assets/gone.clip"},
      {R"("states": {"a": {"speed": "pace"}})", R"(no parameter "pace")"},
      {R"("states": {"a": {}}, "start": "b")", R"(no state "b")"},
      {R"("states": {"a": {}}, "layers": [{"states": {"a": {}}}])", "is taken"},
      {R"("states": {"a": {}}, "mask": ["hnd"])", R"(did you mean "hand"?)"},
      {R"("states": {"a": {"root_motion": "move"}})", "\"root\" joint"},
      {R"("states": {})", "at least one"},
      {R"("parameters": {"x": 0}, "states": {"a": {"blend": "x", "clips": [{"clip": "Nod", "at": 1}, {"clip": "Far", "at": 1}]}})",
       "another clip stands there"},
      {with_transition(R"("from": "idel", "to": "idle", "when": "on")"), R"(did you mean "idle"?)"},
      {with_transition(R"("from": "*", "to": "idle", "when": "sped > 1")"),
       R"(did you mean "speed"?)"},
      {with_transition(R"("from": "*", "to": "idle", "when": "speed => 1")"),
       "a condition is like"},
      {with_transition(R"("from": "*", "to": "idle", "when": "speed")"), "compare it"},
      {with_transition(R"("from": "*", "to": "idle", "when": "on", "fade": -1)"), "fade"},
      {with_transition(R"("from": "*", "to": "idle")"), "exit_time"}};
  for (const auto& [members, message] : cases) {
    const std::string fault = fault_of("assets/m.animator", machine_file(members));
    EXPECT_TRUE(contains(fault, "assets/m.animator:2:"));
    EXPECT_TRUE(contains(fault, message));
  }
}

TEST_F(Machines, ASceneLoadsWhatItsAnimatorsPlayAndAMoveRewritesTheFiles) {
  write("assets/c.clip", clip_file(R"("from": "assets/puppet.glb#animation/Slide")"));
  write("assets/m.animator", machine_file(R"("states": {"a": {"clip": "assets/c.clip"}})"));
  write_scene(
      "assets/a.scene",
      R"({"uid": "a", "components": {"Model": {"asset": "assets/puppet.glb"}, "Animator": {}}})");
  must_cook();
  for (const char* const part :
       {"assets/puppet.glb#skeleton", "assets/puppet.glb#animation/Puff"}) {
    EXPECT_TRUE(std::ranges::contains(record("assets/a.scene").facts.needs.value_or({}),
                                      record(part).guid, &Need::asset));
  }
  JobPool jobs(1);
  must(move_assets(path(), "assets/puppet.glb", "assets/art/doll.glb", registry, jobs));
  must_cook();
  EXPECT_EQ(said, "");
  EXPECT_TRUE(contains(read("assets/c.clip"), "assets/art/doll.glb#animation/Slide"));
  EXPECT_TRUE(contains(read("assets/m.animator"), "assets/art/doll.glb"));
}

}  // namespace
}  // namespace helio::testing
