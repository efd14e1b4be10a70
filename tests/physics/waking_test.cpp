// What sleeps must notice what a script moves.
#include "tests/physics/physics_world.hpp"

namespace helio::testing {
namespace {

struct Waking : ::testing::Test, PhysicsWorld {};

TEST_F(Waking, ACrateOnACharacterFallsWhenThatIsTeleported) {
  const Entity hero = add_node("hero", {}, Character());
  const Entity crate = add_node("crate", {0, 2.3F, 0}, Collider(), RigidBody());
  step(40);
  ASSERT_GT(position(crate).y, 2);
  scene.teleport(hero, {9, 0, 0});
  step(90);
  EXPECT_NEAR(position(crate).y, 0.5, 0.03);
}

TEST_F(Waking, AWeightFollowsAStaticHookThatIsRaised) {
  const Entity hook = add_node("hook", {0, 9, 0}, Collider());
  const Entity weight = add_node("weight", {0, 6, 0}, ball, RigidBody(),
                                 Joint{.kind = JointKind::Distance, .other = hook});
  step(90);
  ASSERT_TRUE(physics.sleeping(weight));
  world().edit<Transform>(hook)->position.y = 14;
  step(90);
  EXPECT_NEAR(glm::distance(position(weight), position(hook)), 3, 0.05);
}

}  // namespace
}  // namespace helio::testing
