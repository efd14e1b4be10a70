#include "tests/physics/physics_world.hpp"

namespace helio::testing {
namespace {

struct Contacts : ::testing::Test, PhysicsWorld {
  const Collider reporting{.contacts = true};
};

TEST_F(Contacts, AnEnterHasThePointTheNormalAndTheSpeedOfTheFall) {
  for (const float height : {0.5F, 5.0F, 80.0F}) {  // The last is found by a sweep.
    const Entity node = add_node("box", {3, height + 0.5F, 4}, reporting, RigidBody());
    watched = height < 1 ? floor : node;
    last_enter = {};
    for (int tick = 0; tick < 300 && !last_enter.other; ++tick) {
      step();
    }
    EXPECT_EQ(last_enter.other, watched == floor ? node : floor);
    EXPECT_NEAR(last_enter.speed, std::sqrt(2 * gravity * height), 2 * gravity / 60);
    EXPECT_TRUE(near(last_enter.point, {3, 0, 4}, 0.1F));
    EXPECT_TRUE(near(last_enter.normal, {0, watched == floor ? -1 : 1, 0}, 1e-3F));
    scene.destroy(node);
  }
}

TEST_F(Contacts, SleepIsNoExitAndEachLaterTickIsOneStay) {
  watched = add_node("box", {0, 0.5F, 0}, reporting, RigidBody());
  step(100);
  EXPECT_TRUE(physics.sleeping(watched));
  physics.wake(watched);
  simulation.time().scale = 3;
  step(100);
  EXPECT_EQ(contacts, "(");
  EXPECT_EQ(stays, 199);
  body(watched).velocity.y = 5;
  step(100);
  EXPECT_EQ(contacts, "()(");
}

TEST_F(Contacts, ASleeperThatAFastBodyWakesDoesNotLeaveTheFloor) {
  watched = add_node("box", {0, 0.5F, 0}, reporting, RigidBody{.mass = 1e5F});
  step(60);
  add_node("shot", {-9, 0.5F, 0},
           Collider{.shape = ColliderShape::Sphere, .radius = 0.1F, .bounce = 1},
           RigidBody{.velocity = {100, 0, 0}, .gravity_scale = 0});
  step(20);
  EXPECT_EQ(contacts, "(()");
  EXPECT_NEAR(last_enter.speed, 100, 1e-3);
}

TEST_F(Contacts, EveryWayOfPartingIsOneExitAndARebuildIsNone) {
  watched = floor;
  const Entity node = add_node("box", {0, 0.5F, 0}, reporting, RigidBody());
  const auto after = [&](auto change) {
    change();
    step(60);
    return std::exchange(contacts, {});
  };
  EXPECT_EQ(after([] {}), "(");
  EXPECT_EQ(after([&] { body(node).mass = 9; }), "");
  EXPECT_EQ(after([&] { scene.set_active(node, false); }), ")");
  EXPECT_EQ(after([&] { scene.set_active(node, true); }), "(");
  EXPECT_EQ(after([&] { body(node).kind = BodyKind::Static; }), ")");
  EXPECT_EQ(after([&] { body(node).kind = BodyKind::Dynamic; }), "(");
  EXPECT_EQ(after([&] { scene.teleport(node, {0, 2, 0}); }), ")(");
  EXPECT_EQ(after([&] { scene.destroy(node); }), ")");
}

TEST_F(Contacts, ABodyOfManyPartsTouchesOnce) {
  watched = add_node("table", {0, 1, 0}, RigidBody());
  for (const float x : {-1.0F, 0.0F, 1.0F}) {
    add_child(watched, {{2 * x, 0, 0}}, Collider{.friction = x + 1, .contacts = x == 0});
  }
  step(120);
  EXPECT_EQ(contacts, "(");
}

TEST_F(Contacts, BodiesThatNoOneAsksAboutMakeNoEvents) {
  watched = add_node("box", {0, 1, 0}, Collider(), RigidBody());
  step(120);
  EXPECT_EQ(contacts, "");
  world().edit<Collider>(floor)->contacts = true;
  step();
  EXPECT_EQ(contacts, "(");
}

TEST_F(Contacts, ASteadyTickAllocatesNothingAndRebuildsNothing) {
  add_table("assets/layers.json", R"(["a layer with a long name"])");
  const std::vector<std::string> mask = {"!a layer with a long name"};
  const Entity wheel = add_node("wheel", {0, 0.45F, 0}, RigidBody(),
                                Joint{.kind = JointKind::Hinge, .motor_force = 1000});
  for (const float x : {-1.0F, 1.0F}) {
    add_child(wheel, {{x, 0.04F, 0}}, Collider{.mask = mask, .contacts = true});
  }
  const Entity box = add_node("box", {9, 0.5F, 0}, reporting, RigidBody());
  const Entity hero = add_node("hero", {0, 0, 9}, Character{.velocity = {1, 0, 0}, .mask = mask});
  add_child(hero, {{0, 1, 0}}, Collider());
  watched = wheel;
  const auto play = [&] {
    for (int tick = 0; tick < 60; ++tick) {
      step();
      world().edit<Joint>(wheel)->motor_speed += 0.01F;
      physics.add_force(box, {5, 0, 0}, position(box));
      EXPECT_TRUE(must(physics.shapecast({}, {0, 9, 0}, {0, -9, 0})));
      EXPECT_EQ(must(physics.overlap({.radius = 2}, {})).size(), 2U);
    }
  };
  play();
  const std::uint64_t before = jobs.allocations();
  play();
  EXPECT_EQ(jobs.allocations(), before);
  EXPECT_EQ(stays, 119);
}

TEST(TriggerPairs, TwoCharactersInEachOthersTriggersHearOfItOnce) {
  PhysicsWorld world;
  const Collider aura{.size = {4, 1, 4}, .offset = {0, 1, 0}, .trigger = true};
  world.watched = world.add_node("one", {}, Character(), aura);
  world.add_node("other", {1.5F, 0, 0}, Character(), aura);
  world.step(3);
  EXPECT_EQ(world.events, "+");
}

}  // namespace
}  // namespace helio::testing
