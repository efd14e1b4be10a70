#include "helio/scene/model_data.hpp"
#include "tests/physics/physics_world.hpp"

namespace helio::testing {
namespace {

struct Bodies : ::testing::Test, PhysicsWorld {};

TEST_F(Bodies, ABodyFallsByTheFormulaAndComesToRestOnTheFloor) {
  const Entity node = add_node("ball", {0, 10, 0}, ball, RigidBody());
  step(60);
  EXPECT_NEAR(world().get<RigidBody>(node)->velocity.y, -9.81, 1e-3);
  // Symplectic Euler: after n steps it has fallen g·dt²·n(n + 1)/2.
  EXPECT_NEAR(position(node).y, 10 - 9.81 * 61 / 120, 1e-3);
  step(240);
  EXPECT_NEAR(position(node).y, 0.5, 0.021);
  EXPECT_EQ(world().get<RigidBody>(node)->velocity, Vec3(0));
}

TEST_F(Bodies, TheyGoByTheGamesTime) {
  const Entity node = add_node("ball", {0, 100, 0}, ball, RigidBody());
  const Entity walker = add_node("walker", {5, 100, 0}, Character{.gravity = 10});
  const Entity lift = add_node("lift", {-5, 9, 0}, ball,
                               RigidBody{.kind = BodyKind::Kinematic, .velocity = {0, 1, 0}});
  double seconds = 0;
  for (const auto& [scale, paused] :
       {std::pair(0.25, false), {1, true}, {0, false}, {2.5, false}}) {
    simulation.time().scale = scale;
    simulation.time().paused = paused;
    step(24);
    seconds += paused ? 0 : 0.4 * scale;
    EXPECT_NEAR(world().get<RigidBody>(node)->velocity.y, -9.81 * seconds, 1e-3);
    EXPECT_NEAR(position(walker).y, 100 - 5 * seconds * seconds, 1e-3);
    EXPECT_NEAR(position(lift).y, 9 + seconds, 1e-3);
  }
}

TEST_F(Bodies, ACharacterMeetsEveryTriggerInFastTimeAndMovesInTheSlowest) {
  watched = add_node("walker", {0, 0, 0}, Character{.velocity = {8, 0, 0}});
  for (int number = 1; number <= 10; ++number) {
    add_node("gate", {3.0F * static_cast<float>(number), 1, 0},
             Collider{.size = {0.2F, 2, 2}, .trigger = true});
  }
  simulation.time().scale = 16;
  step(15);
  EXPECT_EQ(std::ranges::count(events, '+'), 10);
  EXPECT_NEAR(position(watched).x, 32, 0.01);
  simulation.time().scale = 0.01;
  step(60);
  EXPECT_NEAR(position(watched).x, 32.08, 0.01);
}

TEST_F(Bodies, OneThatIsNotActiveIsNotThereAndGoesOnAsItWas) {
  const Entity parent = add_node("parent", {});
  watched = scene.create_node("ball", parent, {.position = {0, 50, 0}});
  world().add(watched, ball);
  world().add(watched, RigidBody());
  add_node("zone", {0, 50, 0}, Collider{.size = Vec3(20), .trigger = true});
  step(30);
  scene.set_active(parent, false);
  EXPECT_EQ(physics.raycast({0, 60, 0}, {0, -1, 0})->entity, floor);
  const Vec3 held = position(watched);
  step(30);
  EXPECT_EQ(position(watched), held);
  scene.set_active(parent, true);
  EXPECT_EQ(physics.raycast({0, 60, 0}, {0, -1, 0})->entity, watched);
  step(30);
  EXPECT_NEAR(position(watched).y, 50 - 9.81 * 61 / 120, 1e-3);
  EXPECT_EQ(events, "+-+");
}

TEST_F(Bodies, OneIsDrawnOnItsWayButNotWhenItIsTeleported) {
  const Entity node = add_node("ball", {0, 9, 0}, ball, RigidBody{.velocity = {6, 0, 0}});
  const auto drawn_x = [&] { return scene.interpolation().drawn_matrix(node, 0.25F).position().x; };
  step(2);
  EXPECT_NEAR(drawn_x(), 0.125, 1e-5);
  on_update = [&] { scene.teleport(node, {50, 9, 0}); };
  step();
  EXPECT_NEAR(drawn_x(), 50.1, 1e-4);
}

TEST_F(Bodies, ASleeperFallsWhenItsFloorIsDestroyedAndMovesWhenGivenAVelocity) {
  const Entity node = add_node("box", {0, 0.5F, 0}, Collider(), RigidBody());
  step(120);
  world().edit<RigidBody>(node)->velocity = {0, 5, 0};
  step(10);
  EXPECT_GT(position(node).y, 1);
  step(240);
  scene.destroy(floor);
  step(30);
  EXPECT_LT(position(node).y, -0.5F);
}

TEST_F(Bodies, ABodyBelowAMovedAndTurnedParentFallsStraightDownInTheWorld) {
  const Entity parent = scene.create_node("parent", {}, {{3, 5, 0}, axis_angle({0, 0, 1}, 1)});
  const Entity node = scene.create_node("ball", parent);
  world().add(node, ball);
  world().add(node, RigidBody());
  step(200);
  EXPECT_TRUE(near(position(node), {3, 0.5F, 0}, 0.03F));
}

TEST_F(Bodies, ARayFindsTheNearestSolidWithItsScaleAndOffset) {
  const Entity box = add_node("box", {0, 3, 0}, Collider{.offset = {0, 1, 0}});
  world().edit<Transform>(box)->scale = Vec3(2);
  add_node("ghost", {0, 8, 0}, Collider{.trigger = true});
  step();
  const RayHit hit = physics.raycast({0, 10, 0}, {0, -10, 0}).value();
  EXPECT_EQ(hit.entity, box);
  EXPECT_NEAR(hit.distance, 4, 1e-4);
  EXPECT_TRUE(near(hit.normal, {0, 1, 0}));
  EXPECT_EQ(physics.raycast({0, 10, 0}, {0, -10, 0}, {.ignore = box})->entity, floor);
  EXPECT_FALSE(physics.raycast({0, 10, 0}, {0, 7, 0}));
  scene.destroy(box);
  EXPECT_EQ(physics.raycast({0, 10, 0}, {0, -10, 0})->entity, floor);
}

TEST_F(Bodies, EachShapeHasItsStatedSize) {
  using enum ColliderShape;
  const Entity node = add_node("shape", {0, 5, 0});
  // From above, 0.3 along -Z from the middle.
  for (const auto& [shape, top] :
       {std::pair(Box, 1.0F), std::pair(Sphere, 0.4F), std::pair(Capsule, 1.4F),
        std::pair(Cylinder, 1.5F), std::pair(Ramp, 0.2F)}) {
    world().add(node, Collider{.shape = shape, .size = {1, 2, 3}, .height = 3});
    step();
    EXPECT_NEAR(physics.raycast({0, 9, -0.3F}, {0, 0, -0.3F})->point.y, 5 + top, 1e-3);
  }
}

TEST_F(Bodies, AMeshColliderIsTheNodesModelEvenMirrored) {
  const std::array<Vertex, 3> vertices = {{{{0, 1, 0}}, {{0, 1, 4}}, {{4, 5, 0}}}};
  const std::array<std::uint32_t, 3> indices = {0, 1, 2};
  const Guid model =
      add_asset("assets/slope.glb", asset_type::model, encode_model(vertices, indices));
  const Entity node = add_node("slope", {}, Model{model}, Collider{.shape = ColliderShape::Mesh});
  for (const float side : {1.0F, -1.0F}) {
    world().edit<Transform>(node)->scale.x = side;
    step();
    const RayHit hit = physics.raycast({side, 9, 1}, {side, -1, 1}).value();
    EXPECT_TRUE(near(hit.point, {side, 2, 1}, 1e-3F));
    EXPECT_TRUE(near(hit.normal, Vec3(-side, 1, 0) / std::sqrt(2.0F), 1e-3F));
  }
}

TEST_F(Bodies, WhatCannotBeBuiltIsReportedOnceWithItsNode) {
  add_node("rock", {}, Collider{.shape = ColliderShape::Mesh});
  add_node("hero", {}, Character(), RigidBody());
  step(5);
  EXPECT_EQ(log.faults(), 2U);
  EXPECT_TRUE(contains(lines, "node \"rock\": Collider: this shape needs an `asset`"));
  EXPECT_TRUE(contains(lines, "node \"hero\": a Character moves by itself"));
}

TEST_F(Bodies, AMirroredChildKeepsItsRotation) {
  const Entity node = scene.create_node("box", add_node("parent", {}),
                                        {.position = {0, 0.5F, 0}, .scale = {1, -1, 1}});
  world().add(node, Collider());
  world().add(node, RigidBody());
  step(3);
  EXPECT_TRUE(near(world().get<Transform>(node)->rotation * Vec3(1, 2, 3), {1, 2, 3}, 0.01F));
}

TEST_F(Bodies, AHugeScaleIsAFaultThatSpoilsNoOtherBody) {
  const Entity hero = add_node("hero", {}, Character());
  const Entity giant = add_node("giant", {5, 5, 0}, Collider(), RigidBody());
  step();
  world().edit<Transform>(giant)->scale = Vec3(1e20F);
  step(5);
  EXPECT_EQ(log.faults(), 1U);
  EXPECT_TRUE(contains(lines, "node \"giant\": physics takes"));
  EXPECT_TRUE(near(position(hero), Vec3(0), 0.01F));
}

TEST_F(Bodies, EntersAndExitsPairUpAndSleepIsNoExit) {
  watched = add_node("zone", {0, 1, 0}, Collider{.size = Vec3(4), .trigger = true});
  const Entity node = add_node("box", {0, 5, 0}, Collider(), RigidBody());
  step(300);
  EXPECT_EQ(events, "+");
  world().remove<Collider>(node);
  step();
  scene.teleport(node, {20, 1, 0});
  world().add(node, Collider());
  step(5);
  EXPECT_EQ(events, "+-");
  scene.teleport(node, {0, 1, 0});
  step();
  scene.destroy(node);
  step(2);
  EXPECT_EQ(events, "+-+-");
}

}  // namespace
}  // namespace helio::testing
