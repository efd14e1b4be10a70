// One clip at a time: wrapping, events, property tracks, sharing, attachments and IK.
#include "helio/core/random.hpp"
#include "helio/sim/loop.hpp"
#include "tests/anim/puppet.hpp"

namespace helio::testing {
namespace {

struct Clips : ::testing::Test, PuppetProject {
  void write_marked_clip() const {
    write("assets/c.clip", clip_file(R"("from": "assets/puppet.glb#animation/Slide", "events": [
        {"time": 1, "name": "end"}, {"time": 0, "name": "start"}, {"time": 0.5, "name": "middle"}])"));
  }
};

TEST_F(Clips, ClampLoopAndPingPongAtAnySpeedAndBackwards) {
  using enum ClipWrap;
  // After half a second.
  const std::vector<std::tuple<ClipWrap, float, float>> cases = {
      {Loop, 1, 0.5F},         {Loop, 2.5F, 0.25F},     {Loop, -0.5F, 0.75F},
      {Loop, 200.5F, 0.25F},   {Clamp, 3, 1},           {Clamp, -0.5F, 0.75F},
      {Clamp, -3, 0},          {Clamp, 0, 0},           {PingPong, 2.5F, 0.75F},
      {PingPong, 4.5F, 0.25F}, {PingPong, -2.5F, 0.25F}};
  PuppetWorld world(*this);
  for (const auto& [wrap, speed, expected] : cases) {
    const Entity puppet = world.add_puppet({.wrap = wrap, .speed = speed});
    world.step(30);
    EXPECT_TRUE(near(world.tail(puppet), {expected, 0, 0}, 2e-4F)) << speed;
  }
}

TEST_F(Clips, FollowTheGamesTimeAndWaitWhileSwitchedOff) {
  PuppetWorld world(*this);
  const Entity puppet = world.add_puppet({});
  world.simulation.time().scale = 0.5;
  world.step(30);
  world.simulation.time().paused = true;
  world.step(30);
  world.simulation.time().paused = false;
  world.scene.set_active(puppet, false);
  world.step(30);
  EXPECT_TRUE(near(world.tail(puppet), {0.25F, 0, 0}));
}

TEST_F(Clips, EventsAtTheStartMiddleAndEndFireOnceAPassAtAnyFrameRate) {
  write_marked_clip();
  for (const double fps : {15, 60, 144}) {
    PuppetWorld world(*this);
    world.add_puppet({.clip = world.asset("assets/c.clip")});
    Loop loop(world.simulation);
    loop.stop_at(180);
    for (std::uint64_t frame = 0; !loop.finished(); ++frame) {
      loop.frame(virtual_frame_length(frame, fps));
    }
    EXPECT_EQ(world.events, "start middle end start middle end start middle end ") << fps;
  }
}

TEST_F(Clips, EventsFireBackwardsAtTurnsAndWhenATickHasSeveralPasses) {
  write_marked_clip();
  const std::vector<std::tuple<ClipWrap, float, int, std::string_view>> cases = {
      {ClipWrap::Loop, -1.3F, 75, "end middle start end middle "},
      {ClipWrap::Loop, 130, 1, "start middle end start middle end start "},
      {ClipWrap::PingPong, 1, 155, "start middle end middle start middle "},
      {ClipWrap::Clamp, 0.7F, 200, "start middle end /clip "},
      {ClipWrap::Clamp, -7, 200, "end middle start /clip "}};
  for (const auto& [wrap, speed, ticks, expected] : cases) {
    PuppetWorld world(*this);
    world.add_puppet({.clip = world.asset("assets/c.clip"), .wrap = wrap, .speed = speed});
    world.step(ticks);
    EXPECT_EQ(world.events, expected) << speed;
  }
}

TEST_F(Clips, AnotherClipStartsAfreshAndOneThatHasEndedCanBePlayedAgain) {
  write_marked_clip();
  PuppetWorld world(*this);
  const Entity puppet = world.add_puppet({.clip = world.asset("assets/puppet.glb#animation/Back")});
  world.step(70);
  world.world().edit<Animator>(puppet)->clip = world.asset("assets/c.clip");
  world.step(15);
  EXPECT_NEAR(must(world.animation.progress(puppet, "clip")).value_or(0), 0.25, 1e-6);
  must(world.animation.play(puppet, "clip", {0, 0.9F, ClipWrap::Clamp}));
  for (int tick = 0; tick < 12; ++tick) {
    world.step();
    must(world.animation.play(puppet, "clip", {.wrap = ClipWrap::Clamp}));
  }
  EXPECT_EQ(world.events, "start end /clip start ");
}

TEST_F(Clips, IkReachesAnAttachmentOfItsOwnFigureInTheSameTick) {
  PuppetWorld world(*this);
  const Entity puppet = world.add_puppet({.start = "Slide"});
  const Entity hilt = world.scene.create_node("hilt", puppet);
  const Entity ring = world.scene.create_node("ring", puppet);
  world.world().add(hilt, Attachment{"tail", {0, 1, 0}});
  world.world().add(ring, Attachment{"hand"});
  world.world().add(puppet,
                    Ik{{{"hnd"}, {"hand", world.scene.create_node("grip", hilt, {{0, 0, 0.5F}})}}});
  world.step(30);
  EXPECT_TRUE(near(world.position(ring), {0.5F, 2, 0.5F}, 1e-3F));
  EXPECT_TRUE(contains(world.lines, R"(Ik: the model has no joint "hnd")"));
  world.expected_faults = 1;
}

TEST_F(Clips, TracksDriveAnyFieldByItsCurve) {
  write("assets/c.clip", clip_file(R"("tracks": [
      {"property": "Transform.position", "keys": [[0, [0, 0, 0]], [2, [8, 0, 0]]]},
      {"property": "Transform.rotation", "keys": [[0, [0, 0, 0, 1]], [2, [0, -0.70710678, 0, -0.70710678]]]},
      {"node": "lamp", "property": "Light.intensity", "curve": "cubic", "keys": [[0, 1, 0, 4], [2, 3, -2, 0]]},
      {"node": "lamp", "property": "Light.range", "curve": "cubic", "keys": [[0, 1, 0, -90], [2, 1, 0, 0]]},
      {"node": "lamp", "property": "Light.color", "curve": "step", "keys": [[0, "#ff0000"], [0.6, "#00ff00"]]},
      {"node": "lamp", "property": "Light.kind", "keys": [[0, "point"], [0.4, "spot"]]}])"));
  PuppetWorld world(*this);
  const Entity post = world.add_node("post", {}, Animator{.clip = world.asset("assets/c.clip")});
  const Entity lamp = world.scene.create_node("lamp", post);
  world.world().add(lamp, Light());
  world.step(30);
  const Transform& moved = *world.world().get<Transform>(post);
  EXPECT_TRUE(near(moved.position, {2, 0, 0}));
  EXPECT_TRUE(near(moved.rotation * Vec3(0, 0, 1), {std::sin(pi / 8), 0, std::cos(pi / 8)}));
  const Light& light = *world.world().get<Light>(lamp);
  // Hermite's four weights at a quarter are 27/32, 9/64, 5/32 and -3/64.
  EXPECT_NEAR(light.intensity, 27 / 32.0 + 9 / 64.0 * 2 * 4 + 5 / 32.0 * 3 + 3 / 64.0 * 2 * 2,
              1e-4);
  EXPECT_EQ(light.range, static_cast<float>(type_of<Light>().find_field("range")->options.min));
  EXPECT_EQ(light.color, (Color{1, 0, 0}));
  EXPECT_EQ(light.kind, LightKind::Spot);

  world.scene.rename(lamp, "other");
  world.step(3);
  EXPECT_TRUE(contains(world.lines, R"(of "lamp", which is not there)"));
  world.expected_faults = 1;
}

TEST_F(Clips, AreSharedByNameAndLeaveTheOtherSkeletonItsLengths) {
  write("assets/tall.glb", puppet_file(3, true));
  PuppetWorld world(*this);
  const Entity tall = world.add_puppet(
      {.clip = world.asset("assets/puppet.glb#animation/Nod"), .wrap = ClipWrap::Clamp}, {},
      "assets/tall.glb");
  world.step(60);
  EXPECT_TRUE(near(world.joint(tall, "hand"), {0, 1, 4}, 4e-3F));

  world.add_node("bare", {}, Animator{.clip = world.asset("assets/puppet.glb#animation/Nod")});
  world.add_node("idle", {}, Animator());
  world.add_puppet({.start = "Wolk"});
  world.step(2);
  for (const char* const message :
       {"#animation/Nod moves no joint", "it has nothing to play", R"(did you mean "Walk"?)"}) {
    EXPECT_TRUE(contains(world.lines, message));
  }
  world.expected_faults = 3;
}

TEST_F(Clips, AnAttachmentFollowsItsJointInTheSameTick) {
  PuppetWorld world(*this);
  const Entity puppet = world.add_puppet({.start = "Nod"}, {5, 0, 0});
  const Entity sword = world.scene.create_node("sword", puppet);
  world.world().add(sword, Attachment{"hand", {0, 0.5F, 0}});
  world.step(20);
  EXPECT_TRUE(near(world.position(sword), {5, 1 + 2.5F * std::cos(pi / 6), 2.5F * std::sin(pi / 6)},
                   3e-3F));
  world.world().edit<Attachment>(sword)->joint = "hnd";
  world.step(2);
  EXPECT_TRUE(contains(world.lines, R"(no joint "hnd"; did you mean "hand"?)"));
  world.expected_faults = 1;
}

TEST_F(Clips, IkReachesAnyTargetWithinReachTowardsItsPoleAndPointsAtAnyOther) {
  PuppetWorld world(*this);
  const Entity puppet = world.add_puppet({.start = "Nod"}, {5, 0, 0});
  world.world().edit<Transform>(puppet)->rotation = yaw_pitch_roll(1, 0);
  const Entity target = world.add_node("target", {});
  const Entity pole = world.add_node("pole", {});
  world.world().add(puppet, Ik{{{"hand", target, pole}}});
  const Vec3 shoulder(5, 1, 0);
  Random random{3};
  const auto around = [&] {
    return Vec3(random.between(-2, 2), random.between(-2, 2), random.between(-2, 2));
  };
  for (int count = 0; count < 200; ++count) {
    const Vec3 way = around();
    const Vec3 side = around();
    world.world().edit<Transform>(target)->position = shoulder + way;
    world.world().edit<Transform>(pole)->position = shoulder + side;
    world.step();
    // Both bones are 1 m long, so the elbow is half way along.
    const float span = std::min(glm::length(way), 2.0F);
    const Vec3 along = glm::normalize(way);
    const Vec3 outwards = glm::normalize(side - along * glm::dot(side, along));
    EXPECT_TRUE(near(world.joint(puppet, "hand"), shoulder + along * span, 1e-3F));
    EXPECT_TRUE(near(world.joint(puppet, "lower"),
                     shoulder + along * span / 2.0F + outwards * std::sqrt(1 - span * span / 4),
                     3e-3F));
  }
  world.world().edit<Ik>(puppet)->list[0].turn = true;
  EXPECT_TRUE(
      near(must(world.animation.joint(puppet, "hand")).rotation * Vec3(1, 2, 3), {1, 2, 3}, 1e-3F));
}

TEST_F(Clips, AFilesFaultsNameTheirPlace) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"("from": "assets/puppet.glb#animation/Slid")", "Slide"},
      {R"("length": 1, "events": [{"time": 2, "name": "late"}])", "after the clip's end"},
      {R"("evnts": [])", R"(did you mean "events"?)"},
      {R"("tracks": [{"property": "Light.intensty", "keys": [[0, 1]]}])",
       R"(did you mean "intensity"?)"},
      {R"("tracks": [{"property": "Light.intensity", "keys": [[0, -1]]}])", "Light.intensity"},
      {R"("tracks": [{"property": "Light.range", "keys": [[1, 1], [0, 1]]}])", "in order of time"},
      {R"("tracks": [{"property": "Light.range", "keys": []}])", "needs \"keys\""},
      {R"("tracks": [{"property": "Animator.speed", "keys": [[0, 1]]}])", "cannot drive"}};
  for (const auto& [members, message] : cases) {
    const std::string fault = fault_of("assets/c.clip", clip_file(members));
    EXPECT_TRUE(contains(fault, "assets/c.clip:2:"));
    EXPECT_TRUE(contains(fault, message));
  }
}

}  // namespace
}  // namespace helio::testing
