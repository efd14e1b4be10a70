#include "tests/physics/physics_world.hpp"

namespace helio::testing {
namespace {

struct Characters : ::testing::Test, PhysicsWorld {
  Characters() { step(2); }

  Character& character() { return *world().edit<Character>(hero); }
  /// Returns in how many of the ticks it was on the ground.
  int walk(Vec3 velocity, int ticks) {
    int grounded = 0;
    for (; ticks > 0; --ticks) {
      character().velocity = {velocity.x, character().velocity.y, velocity.z};
      step();
      grounded += character().grounded ? 1 : 0;
    }
    return grounded;
  }
  /// Returns the highest that its feet got.
  float jump(float speed) {
    character().velocity.y = speed;
    float highest = 0;
    for (int tick = 0; tick < 90; ++tick) {
      step();
      highest = std::max(highest, position(hero).y);
    }
    return highest;
  }
  void add_ramp(float height) {
    add_node("ramp", {0, height / 2, -4},
             Collider{.shape = ColliderShape::Ramp, .size = {9, height, 4}});
    add_node("top", {0, height / 2, -11}, Collider{.size = {9, height, 10}});
  }

  Entity hero = add_node("hero", {}, Character());
};

TEST_F(Characters, WalkAtTheirVelocityWithTheirFeetOnTheFloor) {
  EXPECT_EQ(walk({3, 0, -4}, 60), 60);
  EXPECT_TRUE(near(position(hero), {3, 0, -4}, 5e-3F));
}

TEST_F(Characters, JumpAsHighAsTheFormulaSays) {
  EXPECT_NEAR(jump(8), 8.0 * 8 / (2 * 20), 5e-3);
  EXPECT_TRUE(character().grounded);
}

TEST_F(Characters, StopRisingAtACeiling) {
  add_node("ceiling", {0, 2.8F, 0}, Collider{.size = {4, 1, 4}});
  character().velocity.y = 10;
  step(8);
  EXPECT_LT(character().velocity.y, 0);
  EXPECT_LT(position(hero).y, 0.5F);
}

TEST_F(Characters, StayGroundedAgainstAWallAndCanJump) {
  add_node("wall", {2, 5, 0}, Collider{.size = {1, 10, 10}});
  EXPECT_EQ(walk({4, 0, 0}, 60), 60);
  EXPECT_NEAR(position(hero).x, 1.5 - 0.35, 0.03);
  EXPECT_NEAR(jump(8), 1.6, 0.02);
}

TEST_F(Characters, ClimbALowStepButNotAHighOne) {
  add_node("low", {3, 0.15F, 0}, Collider{.size = {4, 0.3F, 4}});
  add_node("high", {6, 0.5F, 0}, Collider{.size = {4, 1, 4}});
  walk({3, 0, 0}, 120);
  EXPECT_TRUE(near(position(hero), {4 - 0.35F, 0.3F, 0}, 0.03F));
}

TEST_F(Characters, ClimbOutOfTheInnerCornerOfTwoLowStepsButNotOfTwoHighOnes) {
  // Each pair meets on the X axis, at 60 degrees.
  for (const auto& [corner, height] : {std::pair(3.0F, 0.3F), {8.0F, 0.85F}}) {
    for (const float side : {-1.0F, 1.0F}) {
      const Quat turn = axis_angle({0, 1, 0}, side * pi / 6);
      const Entity block =
          add_node("block", Vec3(corner, height / 2, 0) + turn * Vec3(0, 0, 4 * side),
                   Collider{.size = {16, height, 8}});
      world().edit<Transform>(block)->rotation = turn;
    }
  }
  walk({3, 0, 0}, 240);
  EXPECT_TRUE(near(position(hero), {8 - 0.35F / std::sin(pi / 6), 0.3F, 0}, 0.06F));
}

TEST_F(Characters, KeepToAGentleSlopeUpOverItsCrestAndDownAndDoNotCreep) {
  add_ramp(2);
  EXPECT_EQ(walk({0, 0, -6}, 45), 45);
  const Vec3 halfway = position(hero);
  EXPECT_GT(halfway.y, 0.5F);
  walk({}, 60);
  EXPECT_TRUE(near(position(hero), halfway, 1e-3F));
  EXPECT_EQ(walk({0, 0, -6}, 45), 45);
  EXPECT_NEAR(position(hero).y, 2, 0.01);
  EXPECT_EQ(walk({0, 0, 6}, 90), 90);
  EXPECT_NEAR(position(hero).y, 0, 0.01);
}

TEST_F(Characters, CannotWalkUpASteepSlope) {
  add_ramp(8);
  walk({0, 0, -6}, 180);
  EXPECT_LT(position(hero).y, 0.4F);
}

TEST_F(Characters, RideOnAKinematicPlatform) {
  const Entity platform = add_node("platform", {0, 2, 0}, Collider{.size = {3, 1, 3}},
                                   RigidBody{.kind = BodyKind::Kinematic});
  scene.teleport(hero, {0, 2.6F, 0});
  step(20);
  world().edit<RigidBody>(platform)->velocity = {2, 1, 0};
  EXPECT_EQ(walk({}, 60), 60);
  EXPECT_TRUE(near(position(platform), {2, 3, 0}, 1e-3F));
  EXPECT_TRUE(near(position(hero), {2, 3.5F, 0}, 0.04F));
  character().velocity.y = 8;
  step();
  EXPECT_NEAR(character().velocity.y, 8 + 1 - 20.0 / 60, 1e-3);
}

TEST_F(Characters, KeepAPlatformsVelocityThroughAJumpAndLoseItOnLanding) {
  const Entity platform = add_node("platform", {0, 2, 0}, Collider{.size = {2, 1, 2}},
                                   RigidBody{.kind = BodyKind::Kinematic});
  scene.teleport(hero, {0, 2.6F, 0});
  step(20);
  body(platform).velocity = {5, 0, 0};
  step(10);
  const float place = position(hero).x - position(platform).x;
  EXPECT_NEAR(jump(8), 2.5 + 1.6, 0.02);
  EXPECT_TRUE(character().grounded);
  EXPECT_NEAR(position(hero).x - position(platform).x, place, 0.02);

  character().velocity.y = 8;
  step();
  scene.destroy(platform);
  const float start = position(hero).x;
  step(30);
  EXPECT_NEAR(position(hero).x - start, 2.5, 1e-3);
  step(60);
  EXPECT_NEAR(position(hero).y, 0, 0.01);
  EXPECT_EQ(character().platform_velocity, Vec3(0));
}

TEST_F(Characters, LoseAPlatformsVelocityToAWallAndToATeleport) {
  add_node("wall", {2, 20, 0}, Collider{.size = {1, 10, 50}});
  scene.teleport(hero, {0, 20, 0});
  character().platform_velocity = {5, 0, 2};
  step(20);
  EXPECT_TRUE(near(character().platform_velocity, {0, 0, 2}, 1e-3F));
  scene.teleport(hero, {-9, 20, 0});
  EXPECT_EQ(character().platform_velocity, Vec3(0));
}

TEST_F(Characters, GoRoundAndTurnWithATurntable) {
  const Entity table = add_node("table", {0, 2, 0}, Collider{.size = {9, 1, 9}},
                                RigidBody{.kind = BodyKind::Kinematic});
  scene.teleport(hero, {3, 2.6F, 0});
  step(20);
  body(table).angular_velocity = {0, pi / 2, 0};
  EXPECT_EQ(walk({}, 60), 60);
  EXPECT_TRUE(near(position(hero), {0, 2.5F, -3}, 0.02F));
  EXPECT_TRUE(near(rotation(hero) * Vec3(1, 0, 0), {0, 0, -1}, 1e-3F));
}

TEST_F(Characters, PushWhatTheirStrengthCanMoveAgainstFriction) {
  // 40 kg at a friction of 0.5 takes 196 N.
  const Entity crate = add_node("crate", {1.5F, 0.5F, 0}, Collider(), RigidBody{.mass = 40});
  watched = crate;
  character().strength = 150;
  walk({2, 0, 0}, 90);
  EXPECT_NEAR(position(crate).x, 1.5, 0.03);
  character().strength = 1000;
  EXPECT_EQ(walk({2, 0, 0}, 90), 90);
  EXPECT_GT(position(crate).x, 3.5);
  EXPECT_NEAR(position(crate).x - position(hero).x, 0.85, 0.06);
  EXPECT_EQ(contacts, "(");
  EXPECT_EQ(last_enter.other, hero);
  EXPECT_NEAR(last_enter.speed, 2, 0.01);
  EXPECT_TRUE(near(last_enter.normal, {1, 0, 0}, 0.01F));
}

TEST_F(Characters, WeighOnWhatTheyStandOn) {
  // A spring of f hertz under m kilograms gives by F / (m (2πf)²).
  const Entity scales = add_node(
      "scales", {0, 2, 0}, Collider{.size = {3, 0.4F, 3}},
      RigidBody{.mass = 200, .gravity_scale = 0, .can_sleep = false},
      Joint{.kind = JointKind::Slider, .min = 0, .max = 0, .spring = 1, .spring_damping = 1});
  character().mass = 100;
  scene.teleport(hero, {0, 2.25F, 0});
  step(300);
  EXPECT_NEAR(physics.joint_position(scales), -100 * gravity / (200 * 4 * pi * pi), 0.01);
}

TEST_F(Characters, HearOfEachLandingWithItsSpeed) {
  watched = hero;
  jump(8);
  EXPECT_EQ(contacts, ")(");
  EXPECT_EQ(last_enter.other, floor);
  EXPECT_NEAR(last_enter.speed, 8, 20.0 / 60);
  EXPECT_TRUE(near(last_enter.normal, {0, 1, 0}));
}

TEST_F(Characters, AreNotPushedByAColliderThatTheyCarryWhichPushesOthers) {
  const Entity shield = add_child(hero, {{0.4F, 0.6F, 0}}, Collider{.size = {1.2F, 0.8F, 0.8F}});
  const Entity crate = add_node("crate", {3, 0.5F, 0}, Collider(), RigidBody());
  step(30);
  EXPECT_TRUE(near(position(hero), Vec3(0), 1e-3F));
  walk({2, 0, 0}, 60);
  EXPECT_NEAR(position(hero).x, 2, 1e-3);
  EXPECT_NEAR(position(crate).x, 3.5, 0.05);
  EXPECT_EQ(physics.raycast({2.9F, 5, 0}, {2.9F, -1, 0})->entity, shield);
  EXPECT_EQ(physics.raycast({2.9F, 5, 0}, {2.9F, -1, 0}, {.ignore = hero})->entity, floor);
}

TEST_F(Characters, PassThroughATriggerThatTellsThem) {
  watched = hero;
  add_node("zone", {3, 1, 0}, Collider{.shape = ColliderShape::Sphere, .trigger = true});
  walk({6, 0, 0}, 21);  // Its side is at 2.45, and the sphere's at 2.5.
  EXPECT_EQ(events, "");
  walk({6, 0, 0}, 1);
  EXPECT_EQ(events, "+");
  walk({6, 0, 0}, 38);
  EXPECT_EQ(events, "+-");
  EXPECT_NEAR(position(hero).x, 6, 5e-3);
}

}  // namespace
}  // namespace helio::testing
