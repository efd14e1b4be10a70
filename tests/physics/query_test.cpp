#include "tests/physics/physics_world.hpp"
#include "tests/support/random_values.hpp"

namespace helio::testing {
namespace {

struct Queries : ::testing::Test, PhysicsWorld {
  /// A cloud of balls, clear of the floor.
  std::vector<Entity> add_balls(Random& random) {
    std::vector<Entity> balls;
    balls.reserve(60);
    for (int count = 0; count < 60; ++count) {
      balls.push_back(add_node("ball", middle + random_vector(random, 5), ball));
    }
    step();
    return balls;
  }

  const Vec3 middle{0, 50, 0};
};

TEST_F(Queries, ASweptSphereStopsWhereTheQuadraticSays) {
  Random random{11};
  const std::vector<Entity> balls = add_balls(random);
  int hits = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3 way = glm::normalize(random_vector(random, 1));
    const Vec3 from = middle + random_vector(random, 4) - 20.0F * way;
    const float radius = random.between(0.05F, 1);
    std::pair<float, Entity> nearest(99, {});
    for (const Entity node : balls) {
      const float along = glm::dot(position(node) - from, way);
      const Vec3 aside = position(node) - from - along * way;
      if (const float square = (radius + 0.5F) * (radius + 0.5F) - glm::dot(aside, aside);
          square > 0) {
        nearest = std::min(nearest, {along - std::sqrt(square), node});
      }
    }
    const auto hit = must(physics.shapecast({.radius = radius}, from, from + 40.0F * way));
    ASSERT_EQ(hit.value_or(RayHit()).entity, nearest.second) << trial;
    if (hit) {
      ++hits;
      const Vec3 normal = glm::normalize(from + nearest.first * way - position(hit->entity));
      EXPECT_NEAR(hit->distance, nearest.first, 5e-3);
      EXPECT_TRUE(near(hit->normal, normal, 0.02F));
      EXPECT_TRUE(near(hit->point, position(hit->entity) + 0.5F * normal, 0.02F));
    }
  }
  EXPECT_GT(hits, 50);
}

TEST_F(Queries, AnOverlapFindsWhatTestingEveryBallFinds) {
  Random random{12};
  const std::vector<Entity> balls = add_balls(random);
  std::size_t total = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Pose pose = random_pose(random);
    const QueryShape box{.shape = ColliderShape::Box, .size = {8, 1, 3}, .rotation = pose.rotation};
    std::vector<Entity> expected = balls;
    std::erase_if(expected, [&](Entity node) {
      const Vec3 local = glm::inverse(pose.rotation) * (position(node) - middle - pose.position);
      return glm::length(glm::max(glm::abs(local) - box.size / 2.0F, 0.0F)) > 0.5F;
    });
    EXPECT_TRUE(std::ranges::equal(must(physics.overlap(box, middle + pose.position)), expected));
    total += expected.size();
  }
  EXPECT_GT(total, 200U);
}

TEST_F(Queries, EachShapeReachesAsFarAsItsSizeAndItsRotationSay) {
  using enum ColliderShape;
  step();
  const Quat tilt = axis_angle({0, 0, 1}, pi / 4);
  const float half = std::sqrt(0.5F);
  for (const auto& [shape, reach] :
       {std::pair(Box, 1.5F * half), std::pair(Sphere, 0.5F), std::pair(Capsule, half + 0.5F),
        std::pair(Cylinder, 2 * half)}) {
    const QueryShape query{.shape = shape, .size = {1, 2, 3}, .height = 3, .rotation = tilt};
    EXPECT_NEAR(must(physics.shapecast(query, {0, 9, 0}, {0, -9, 0}))->distance, 9 - reach, 2e-3);
  }
  EXPECT_TRUE(contains(error_of(physics.overlap({.shape = Mesh}, {})), "must be a sphere, box"));
  EXPECT_TRUE(contains(error_of(physics.shapecast({}, {}, Vec3(1e30F))), "positions up to"));
}

TEST_F(Queries, AShapeThatStartsInsideIsStoppedAtOnceAndMayLeave) {
  step();
  const RayHit hit = must(physics.shapecast({}, {0, 0.4F, 0}, {0, -5, 0})).value();
  EXPECT_EQ(hit.distance, 0);
  EXPECT_TRUE(near(hit.normal, {0, 1, 0}, 1e-3F));
  EXPECT_FALSE(must(physics.shapecast({}, {0, 0.4F, 0}, {0, 5, 0})));
}

TEST_F(Queries, OutlinesLieOnTheShapesAndChangeNoHash) {
  const Entity node =
      add_node("ball", {3, 9, 0}, Collider{.shape = ColliderShape::Sphere, .radius = 2});
  const Entity zone = add_child({}, {{0, 5, 0}, axis_angle({0, 1, 0}, pi / 2), Vec3(2)},
                                Collider{.size = {1, 2, 3}, .offset = {0, 1, 0}, .trigger = true});
  step();
  const std::uint64_t hash = must(simulation.state_hash());
  DebugLines& drawn = scene.debug_lines();
  physics.draw(node);
  EXPECT_EQ(drawn.all().size(), 3U * 24);
  for (const DebugLine& line : drawn.all()) {
    EXPECT_NEAR(glm::distance(line.from, {3, 9, 0}), 2, 1e-4);
  }
  drawn.clear();
  physics.draw(zone);
  EXPECT_EQ(drawn.all().size(), 12U);
  for (const DebugLine& line : drawn.all()) {
    EXPECT_TRUE(near(glm::abs(line.to - Vec3(0, 7, 0)), {3, 2, 1}));
  }
  EXPECT_EQ(must(simulation.state_hash()), hash);
  physics.show_colliders(true);
  step(2);
  EXPECT_EQ(drawn.all().size(), 3U * 24 + 12 + 12);
}

}  // namespace
}  // namespace helio::testing
