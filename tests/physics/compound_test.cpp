#include "helio/scene/model_data.hpp"
#include "tests/physics/physics_world.hpp"

namespace helio::testing {
namespace {

struct Compounds : ::testing::Test, PhysicsWorld {
  RayHit hit_above(float x) { return physics.raycast({x, 50, 0}, {x, -1, 0}).value(); }

  /// Two boxes of a metre, at X = -2 and 2, on a node that has no collider itself.
  Entity dumbbell = add_node("dumbbell", {0, 5, 0}, RigidBody{.mass = 2, .angular_damping = 0});
  Entity left = add_child(dumbbell, {{-2, 0, 0}}, Collider());
  Entity right = add_child(add_child(dumbbell, {{1, 0, 0}}), {{1, 0, 0}}, Collider());
};

TEST_F(Compounds, FallAndRestAsOneBodyThatItsPartsDoNotPush) {
  add_child(dumbbell, {{-1.8F, 0.2F, 0}}, Collider());
  step(30);
  EXPECT_TRUE(near(position(dumbbell), {0, 5 - gravity * 31 / 240, 0}));
  step(200);
  EXPECT_TRUE(near(position(dumbbell), {0, 0.5F, 0}, 0.021F));
  EXPECT_TRUE(physics.sleeping(dumbbell));
  EXPECT_EQ(hit_above(2).entity, right);
  EXPECT_EQ(hit_above(2).body, dumbbell);
  EXPECT_EQ(hit_above(0).entity, floor);
  EXPECT_NEAR(physics.raycast({9, 0.5F, 0}, {-9, 0.5F, 0}, {.ignore = right})->point.x, -1.3, 1e-3);
  EXPECT_FALSE(physics.raycast({9, 0.5F, 0}, {-9, 0.5F, 0}, {.ignore = dumbbell}));
}

TEST_F(Compounds, HaveTheInertiaOfTheirParts) {
  physics.angular_impulse(dumbbell, {1, 1, 0});
  // Each cube has m/6 about its own centre, and m·d² more about Y.
  EXPECT_TRUE(near(body(dumbbell).angular_velocity, {3, 1 / (2.0F / 6 + 8), 0}));
}

TEST_F(Compounds, FollowTheScaleOfTheBodyAndThePoseOfEachPart) {
  body(dumbbell).kind = BodyKind::Kinematic;
  world().edit<Transform>(dumbbell)->scale = {-2, 3, 1};
  world().edit<Collider>(right)->size = {4, 1, 1};
  world().edit<Transform>(right)->rotation = axis_angle({0, 0, 1}, pi / 2);
  step();
  EXPECT_EQ(hit_above(4.9F).entity, left);
  EXPECT_NEAR(hit_above(4.9F).point.y, 6.5, 1e-4);
  EXPECT_NEAR(hit_above(-4.9F).point.y, 11, 1e-4);
  EXPECT_EQ(hit_above(-5.1F).entity, floor);
  world().edit<Transform>(scene.hierarchy().parent(right))->position.y = 1;
  step();
  EXPECT_NEAR(hit_above(-4).point.y, 14, 1e-4);
}

TEST_F(Compounds, GainAndLosePartsAsTheNodesChange) {
  body(dumbbell).gravity_scale = 0;
  const auto body_at = [&](float x) {
    step();
    return hit_above(x).body;
  };
  scene.set_active(left, false);
  EXPECT_EQ(body_at(-2), floor);
  scene.set_active(left, true);
  EXPECT_EQ(body_at(-2), dumbbell);
  world().add(left, floating);
  EXPECT_EQ(body_at(-2), left);
  world().remove<RigidBody>(left);
  EXPECT_EQ(body_at(-2), dumbbell);
  must(scene.set_parent(left, {}));
  EXPECT_EQ(body_at(-2), left);
  must(scene.set_parent(left, right));
  EXPECT_EQ(body_at(-2), dumbbell);
  world().remove<RigidBody>(dumbbell);
  EXPECT_EQ(body_at(2), right);
  world().add(dumbbell, floating);
  EXPECT_EQ(body_at(2), dumbbell);
  world().edit<Collider>(right)->trigger = true;
  EXPECT_EQ(body_at(2), floor);
  scene.destroy(left);
  EXPECT_EQ(hit_above(-2).entity, floor);
  EXPECT_EQ(body_at(-2), floor);
  EXPECT_TRUE(near(position(dumbbell), {0, 5, 0}));
  EXPECT_EQ(lines, "");
}

TEST_F(Compounds, EachPartHasItsOwnBounce) {
  body(dumbbell).kind = BodyKind::Static;
  world().edit<Collider>(right)->bounce = 1;
  const RigidBody thrown{.velocity = {0, -6, 0}, .gravity_scale = 0};
  const Entity dead = add_node("ball", {-2, 7, 0}, ball, thrown);
  const Entity lively = add_node("ball", {2, 7, 0}, ball, thrown);
  step(20);
  EXPECT_NEAR(body(dead).velocity.y, 0, 1e-3);
  EXPECT_NEAR(body(lively).velocity.y, 6, 1e-3);
}

TEST_F(Compounds, AreNotPushedByAKinematicBodyThatTheyCarry) {
  add_child(left, {{0.2F, 0, 0}}, Collider(), RigidBody{.kind = BodyKind::Kinematic});
  step(30);
  EXPECT_TRUE(near(position(dumbbell), {0, 5 - gravity * 31 / 240, 0}));
}

TEST_F(Compounds, APlatformThatChangesShapeAsItMovesStillCarries) {
  body(dumbbell).kind = BodyKind::Kinematic;
  const Entity hero = add_node("hero", {2, 5.6F, 0}, Character());
  const Entity crate = add_node("crate", {-2, 6, 0}, Collider{.friction = 10}, RigidBody());
  const Entity vane = add_child(dumbbell, {{0, -2, 0}}, Collider());
  step(20);
  for (int tick = 0; tick < 60; ++tick) {
    world().edit<Transform>(dumbbell)->position.z += 0.01F;
    world().edit<Transform>(vane)->position.y -= 0.01F;
    step();
  }
  EXPECT_NEAR(position(crate).z, 0.6, 0.05);
  EXPECT_NEAR(position(hero).z, 0.6, 0.05);
}

TEST_F(Compounds, AMeshThatIsPartOfADynamicBodyCountsAsItsHull) {
  // Two faces of a tetrahedron, whose other two the hull adds.
  const std::array<Vertex, 4> vertices = {
      {{{-1, 0, -1}}, {{-1, 0, 3}}, {{3, 0, -1}}, {{-1, 4, -1}}}};
  const std::array<std::uint32_t, 6> indices = {0, 1, 2, 0, 3, 1};
  const Guid model = add_asset("assets/a.glb", asset_type::model, encode_model(vertices, indices));
  add_child(dumbbell, {}, Collider{.shape = ColliderShape::Mesh, .asset = model});
  step();
  EXPECT_NEAR(hit_above(0).point.y, position(dumbbell).y + 2, 0.01);
}

TEST_F(Compounds, AFaultNamesThePart) {
  const Entity part = scene.create_node("rock", dumbbell);
  world().add(part, Collider{.shape = ColliderShape::HeightField});
  step(3);
  EXPECT_EQ(log.faults(), 1U);
  EXPECT_TRUE(contains(lines, "node \"rock\": Collider: a \"height_field\" has no inside"));
}

}  // namespace
}  // namespace helio::testing
