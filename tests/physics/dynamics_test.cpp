// Motion, held to the formulas of mechanics.
#include "tests/physics/physics_world.hpp"
#include "tests/support/random_values.hpp"

namespace helio::testing {
namespace {

struct Dynamics : ::testing::Test, PhysicsWorld {};

TEST_F(Dynamics, ABounceGivesBackItsShareOfTheSpeedAndThatSquaredOfTheHeight) {
  for (const float bounce : {0.3F, 0.6F, 0.9F}) {
    const Entity node =
        add_node("ball", {0, 5.5F, 0}, Collider{.shape = ColliderShape::Sphere, .bounce = bounce},
                 RigidBody());
    do {
      step();
    } while (body(node).velocity.y < 0);
    EXPECT_NEAR(body(node).velocity.y, bounce * std::sqrt(2 * gravity * 5), gravity / 60);
    while (body(node).velocity.y > 0) {
      step();
    }
    // It may turn round anywhere in the 17 cm that it falls in the last tick.
    EXPECT_NEAR(position(node).y - 0.5F, bounce * bounce * 5, 0.17);
    scene.destroy(node);
  }
}

TEST_F(Dynamics, ABoxSlidesDownASlopeByTheFormulaOrStaysIfFrictionHoldsIt) {
  constexpr float angle = 0.5F;
  const Quat tilt = axis_angle({0, 0, 1}, -angle);
  const Vec3 middle(0, 50, 0);
  add_child({}, {middle, tilt}, Collider{.size = {60, 1, 60}, .friction = 0.4F});
  for (const float friction : {0.0F, 0.1F, 0.4F, 1.0F}) {
    const Entity box = add_child({}, {middle + tilt * Vec3(0, 1, 0), tilt},
                                 Collider{.friction = friction}, RigidBody());
    step(60);
    const float mean = std::sqrt(0.4F * friction);
    const float speed = std::max(gravity * (std::sin(angle) - mean * std::cos(angle)), 0.0F);
    EXPECT_TRUE(near(body(box).velocity, tilt * Vec3(speed, 0, 0), 0.01F)) << friction;
    scene.destroy(box);
  }
}

TEST_F(Dynamics, AFiveCentimetreBallAt200MetresASecondStaysOnItsSideOfAFiveCentimetreWall) {
  Random random{5};
  for (const BodyKind kind : {BodyKind::Static, BodyKind::Kinematic, BodyKind::Dynamic}) {
    const Entity wall = add_node("wall", {0, 50, 0}, Collider{.size = {0.05F, 80, 80}},
                                 RigidBody{.kind = kind, .mass = 1e6F, .gravity_scale = 0});
    for (int shot = 0; shot < 30; ++shot) {
      const Vec3 aim = glm::normalize(Vec3(1, 0, 0) + random_vector(random, 0.5F));
      const Entity node = add_node(
          "ball", Vec3(0, 50, 0) - aim * random.between(0.2F, 9),
          Collider{
              .shape = ColliderShape::Sphere, .radius = 0.025F, .bounce = random.between(0, 1)},
          RigidBody{.velocity = 200.0F * aim, .mass = 0.1F});
      for (int tick = 0; tick < 8; ++tick) {
        step();
        ASSERT_LT(position(node).x, position(wall).x) << shot;
      }
      EXPECT_LT(body(node).velocity.x, 1);
      scene.destroy(node);
    }
    scene.destroy(wall);
  }
}

TEST_F(Dynamics, AForceActsForOneTickOfTheGamesTime) {
  const Entity node = add_node("ball", {0, 9, 0}, ball, RigidBody{.mass = 4, .gravity_scale = 0});
  physics.add_force(node, {100, 0, 0});
  physics.add_force(node, {20, 0, 60});
  step(3);
  const Vec3 gain = Vec3(120, 0, 60) / 4.0F / 60.0F;
  EXPECT_TRUE(near(body(node).velocity, gain));
  simulation.time().paused = true;
  step();
  physics.add_force(node, {120, 0, 60});
  step();
  simulation.time().paused = false;
  simulation.time().scale = 2.5;
  step();
  physics.add_force(node, {120, 0, 60});
  step(2);
  EXPECT_TRUE(near(body(node).velocity, 3.5F * gain));
}

TEST_F(Dynamics, TorquesAndPushesOffCentreTurnABoxByItsInertia) {
  // Of a box of 1 × 2 × 3 m and 6 kg: m (b² + c²) / 12.
  const Vec3 inertia(6.5F, 5, 2.5F);
  const auto add_box = [&](float x) {
    return add_node("box", {x, 9, 0}, Collider{.size = {1, 2, 3}, .offset = {0, 1, 0}},
                    RigidBody{.mass = 6, .gravity_scale = 0, .angular_damping = 0});
  };
  const Entity struck = add_box(0);
  physics.impulse(struck, {3, 0, 0}, Vec3(0, 11, 1));
  EXPECT_TRUE(near(body(struck).velocity, {0.5F, 0, 0}));
  EXPECT_TRUE(near(body(struck).angular_velocity, Vec3(0, 3, -3) / inertia));
  const Entity twisted = add_box(10);
  physics.angular_impulse(twisted, {13, 0, 0});
  physics.add_torque(twisted, {0, 300, 0});
  const Entity pushed = add_box(20);
  physics.add_force(pushed, {180, 0, 0}, Vec3(20, 11, 1));
  step();
  EXPECT_TRUE(near(body(twisted).angular_velocity, {2, 1, 0}));
  EXPECT_TRUE(near(body(pushed).velocity, body(struck).velocity));
  EXPECT_TRUE(near(body(pushed).angular_velocity, body(struck).angular_velocity));
}

TEST_F(Dynamics, TheLargestPushesLeaveASpeckAtItsLimits) {
  const Vec3 huge(3e38F, -3e38F, 3e38F);
  const Entity node =
      add_node("speck", {0, 500, 0}, Collider{.size = Vec3(0.001F)}, RigidBody{.mass = 0.001F});
  for (int tick = 0; tick < 3; ++tick) {
    physics.impulse(node, huge, Vec3(-3e38F));
    physics.add_force(node, huge, Vec3(3e38F));
    physics.add_torque(node, huge);
    step();
    EXPECT_LE(glm::length(body(node).velocity), 500.1F);
    EXPECT_LE(glm::length(body(node).angular_velocity), 47.2F);
  }
  EXPECT_LE(glm::distance(position(node), {0, 500, 0}), 25.1F);
}

TEST_F(Dynamics, DampingTakesItsShareInEachStep) {
  const Entity node = add_node("ball", {0, 9, 0}, ball,
                               RigidBody{.velocity = {10, 0, 0},
                                         .angular_velocity = {0, 10, 0},
                                         .gravity_scale = 0,
                                         .damping = 1,
                                         .angular_damping = 2});
  step(60);
  EXPECT_NEAR(body(node).velocity.x, 10 * std::pow(1 - 1.0 / 60, 60), 1e-3);
  EXPECT_NEAR(body(node).angular_velocity.y, 10 * std::pow(1 - 2.0 / 60, 60), 1e-3);
  const float speed = body(node).velocity.x;
  body(node).damping = 0;
  step(10);
  EXPECT_EQ(body(node).velocity.x, speed);
}

TEST_F(Dynamics, ABodyAtRestSleepsUntilItIsWokenOrPushed) {
  const Entity node = add_node("box", {0, 0.5F, 0}, Collider(), RigidBody());
  const Entity restless = add_node("box", {5, 0.5F, 0}, Collider(), RigidBody{.can_sleep = false});
  step(20);
  EXPECT_FALSE(physics.sleeping(node));
  step(20);
  EXPECT_TRUE(physics.sleeping(node));
  EXPECT_FALSE(physics.sleeping(restless));
  physics.wake(node);
  EXPECT_FALSE(physics.sleeping(node));
  step(40);
  EXPECT_TRUE(physics.sleeping(node));
  physics.add_force(node, {0, 600, 0});
  step();
  EXPECT_NEAR(body(node).velocity.y, 10 - gravity / 60, 1e-3);
}

TEST_F(Dynamics, LockedAxesStayAsTheyAre) {
  const Entity node = add_node(
      "box", {0, 9, 0}, Collider(),
      RigidBody{.lock_position = {.y = true, .z = true}, .lock_rotation = {.x = true, .y = true}});
  physics.impulse(node, {1, 2, 3});
  physics.angular_impulse(node, Vec3(0.1F));
  step(60);
  EXPECT_TRUE(near(position(node), {1, 9, 0}));
  EXPECT_TRUE(near(rotation(node) * Vec3(0, 0, 1), {0, 0, 1}));
  EXPECT_NEAR(body(node).angular_velocity.z, 0.6 * std::exp(-0.05), 1e-3);
  body(node).lock_position.x = true;
  body(node).lock_rotation.z = true;
  step(2);
  EXPECT_EQ(log.faults(), 1U);
  EXPECT_TRUE(contains(lines, "node \"box\": RigidBody: every axis is locked"));
}

TEST(Impulses, LeaveAKinematicBodyAsItIs) {
  PhysicsWorld world;
  const Entity lift =
      world.add_node("lift", {0, 5, 0}, Collider(), RigidBody{.kind = BodyKind::Kinematic});
  world.physics.impulse(lift, {5, 0, 0});
  world.step(10);
  EXPECT_EQ(world.position(lift), Vec3(0, 5, 0));
}

}  // namespace
}  // namespace helio::testing
