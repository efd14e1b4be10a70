#include "helio/input/camera_rig.hpp"
#include "tests/input/controlled_world.hpp"

namespace helio::testing {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view bindings = R"({"actions": {
  "jump": ["key/space", "pad/south"],
  "look": ["mouse/delta", "pad/right_stick"],
  "move": [{"up": "key/w", "down": "key/s", "left": "key/a", "right": "key/d"}, "pad/left_stick"]
}})";

struct Actions : ::testing::Test, ControlledWorld {
  Actions() : ControlledWorld(bindings) {
    add_module<CameraRigs>();
    in_tick = [this] {
      by_tick += text("{}{};", state("jump").pressed ? "P" : "", state("jump").released ? "R" : "");
    };
    start();
  }

  Vec3 view_forward() { return scene.view().rotation * Vec3(0, 0, -1); }

  std::string by_tick;
};

TEST_F(Actions, ATapWithinAFrameOfZeroOneOrThreeTicksIsOnePressAndOneRelease) {
  for (const auto& [frame, expected] :
       {std::pair(1ms, "PR;"), std::pair(17ms, "PR;;"), std::pair(50ms, "PR;;;;")}) {
    send("key/space", 1);
    send("key/space", 0);
    loop.frame(frame);
    tick();
    EXPECT_EQ(std::exchange(by_tick, ""), expected);
  }
}

TEST_F(Actions, TwoControlsOfOneActionPressItOnce) {
  for (const auto& [control, level] : {std::pair("key/space", 1), std::pair("pad/south", 1),
                                       std::pair("key/space", 0), std::pair("pad/south", 0)}) {
    send(control, static_cast<float>(level));
    tick();
  }
  EXPECT_EQ(by_tick, "P;;;R;");
}

TEST_F(Actions, ADiagonalIsNoFasterAndAStickHasARoundDeadZone) {
  send("key/w", 1);
  send("key/d", 1);
  tick();
  EXPECT_TRUE(near({state("move").level, 0}, Vec3(1, 1, 0) / std::sqrt(2.0F)));
  send("key/w", 0);
  send("key/d", 0);
  send("pad/left_stick", 0.1F, 0.1F);
  tick();
  EXPECT_EQ(state("move").level, Vec2(0));
  send("pad/left_stick", 0, -0.575F);
  tick();
  EXPECT_TRUE(near({state("move").level, 0}, {0, -0.5F, 0}));
}

TEST_F(Actions, AnOrbitLooksAtItsTargetFromItsDistance) {
  const Entity target = add_node("target", {5, 0, 0});
  const Entity eye =
      add_node("eye", {}, Camera(),
               CameraRig{.target = target, .offset = {0, 1, 0}, .distance = 4, .pitch = -pi / 6});
  send("mouse/delta", pi / 2 / 0.003F);  // A quarter turn to the right.
  tick();
  const Vec3 forward(std::cos(pi / 6), -0.5F, 0);
  EXPECT_TRUE(near(scene.hierarchy().world_matrix(eye).position(), Vec3(5, 1, 0) - forward * 4.0F));
  EXPECT_TRUE(near(view_forward(), forward));
}

TEST_F(Actions, AnOrbitThatIsPulledInSuddenlyIsNeverDrawnFurtherOut) {
  const Entity eye = add_node("eye", {}, Camera(), CameraRig{.distance = 7});
  tick();
  in_tick = [&] { world().edit<CameraRig>(eye)->distance = 1; };
  const std::uint64_t before = simulation.tick();
  for (int frame = 1; frame <= 6; ++frame) {
    loop.frame(virtual_frame_length(frame, 165));
    EXPECT_NEAR(scene.view().position.z, simulation.tick() > before ? 1 : 7, 1e-4) << frame;
  }
}

TEST_F(Actions, At165FramesASecondEachMouseMoveShowsInTheNextFrameAndCountsOnce) {
  add_node("eye", {}, Camera(), CameraRig{.kind = RigKind::FirstPerson});
  tick();
  int frames_with_no_tick = 0;
  for (int frame = 1; frame <= 40; ++frame) {
    const std::uint64_t before = simulation.tick();
    send("mouse/delta", 10);
    loop.frame(virtual_frame_length(frame, 165));
    frames_with_no_tick += simulation.tick() == before ? 1 : 0;
    const float angle = static_cast<float>(frame) * 10 * 0.003F;
    EXPECT_TRUE(near(view_forward(), {std::sin(angle), 0, -std::cos(angle)})) << frame;
  }
  EXPECT_GT(frames_with_no_tick, 20);
}

TEST_F(Actions, AStickTurnsAtItsSpeedAndPitchStopsAtItsLimit) {
  const Entity eye = add_node("eye", {}, Camera(), CameraRig{.max_pitch = 0.5F, .speed = 2});
  send("pad/right_stick", 0.6F, 0.8F);
  for (int round = 0; round < 60; ++round) {
    tick();
  }
  EXPECT_NEAR(world().get<CameraRig>(eye)->yaw, -1.2F, 1e-3F);
  EXPECT_EQ(world().get<CameraRig>(eye)->pitch, 0.5F);
}

TEST_F(Actions, AKickDiesAwayAndLeavesThePitchAndARollLeansTheView) {
  const Entity eye = add_node("eye", {}, Camera(), CameraRig{.distance = 2, .kick_time = 0.5F});
  tick();
  world().edit<CameraRig>(eye)->kick = {0, 0.2F, 0};
  step(30);
  const float left = 0.2F * std::exp(-1.0F);
  const auto pose = [&] { return *world().get<Transform>(eye); };
  EXPECT_TRUE(near(pose().rotation * Vec3(0, 0, -1), {0, std::sin(left), -std::cos(left)}));
  EXPECT_TRUE(near(pose().position, {0, 0, 2}));
  world().edit<CameraRig>(eye)->roll = 0.3F;
  step(600);
  tick();
  EXPECT_EQ(world().get<CameraRig>(eye)->kick, Vec3(0));
  EXPECT_TRUE(near(scene.view().rotation * Vec3(0, 1, 0), {-std::sin(0.3F), std::cos(0.3F), 0}));
}

TEST_F(Actions, AFollowRigSwingsRoundBehindItsTarget) {
  const Entity target = add_node("target", {});
  world().edit<Transform>(target)->rotation = axis_angle({0, 1, 0}, 1);
  const Entity eye =
      add_node("eye", {}, CameraRig{.kind = RigKind::Follow, .target = target, .follow_time = 1});
  step(60);
  EXPECT_NEAR(world().get<CameraRig>(eye)->yaw, 1 - std::exp(-1), 1e-4);
}

TEST_F(Actions, ASmoothedPivotTrailsAMoveButNotATeleport) {
  const Entity target = add_node("target", {});
  const Entity eye =
      add_node("eye", {}, CameraRig{.target = target, .distance = 0, .smoothing = 1});
  step();
  world().edit<Transform>(target)->position.x = 1;
  step(60);
  EXPECT_NEAR(world().get<Transform>(eye)->position.x, 1 - std::exp(-1), 1e-4);
  const Entity vehicle = add_node("vehicle", {});
  must(scene.hierarchy().set_parent(target, vehicle));
  scene.teleport(vehicle, {50, 0, 0});
  step();
  EXPECT_EQ(world().get<Transform>(eye)->position.x, 51);
}

TEST_F(Actions, ARigThatFollowsItsOwnChildIsReportedOnceAndStaysPut) {
  const Entity eye = add_node("eye", {}, CameraRig());
  world().edit<CameraRig>(eye)->target = scene.create_node("child", eye);
  step(10);
  EXPECT_EQ(log.faults(), 1U);
  EXPECT_LE(glm::length(world().get<Transform>(eye)->position), 6.01F);
}

TEST(InputFiles, AnErrorGivesThePlaceAndTheCause) {
  EXPECT_TRUE(contains(error_of(cook_bindings(R"({"actions": {"jump": ["key/spcae"]}})")), "1:23"));
  EXPECT_TRUE(
      contains(error_of(cook_bindings(R"({"actions": {"jump": ["key/spcae"]}})")), "key/space"));
  const auto events = [](std::string_view json) {
    return error_of(parse_timed_events(json, "in"));
  };
  EXPECT_TRUE(contains(events(R"([{"tick": 1, "value": 1}])"), "in:1:2: this event has no"));
  EXPECT_TRUE(contains(events(R"([{"tick": -1, "control": "key/a", "value": 1}])"), "in:1:11"));
  EXPECT_TRUE(contains(events(R"([{"tick": 1, "control": "key/a", "value": 2}])"), "1 for down"));
}

}  // namespace
}  // namespace helio::testing
