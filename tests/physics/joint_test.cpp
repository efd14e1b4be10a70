#include "tests/physics/physics_world.hpp"

namespace helio::testing {
namespace {

struct Joints : ::testing::Test, PhysicsWorld {
  Joint& joint(Entity node) { return *world().edit<Joint>(node); }
  /// In seconds, of a swing about X = 0 that starts at positive X.
  double period_of(Entity node) {
    std::vector<double> crossings;
    for (int tick = 0; tick < 600 && crossings.size() < 3; ++tick) {
      const float before = scene.hierarchy().current_world_pose(node).position.x;
      step();
      if (const float after = position(node).x; (before > 0) != (after > 0)) {
        crossings.push_back((tick + static_cast<double>(before / (before - after))) / 60);
      }
    }
    return crossings.at(2) - crossings.at(0);
  }

  const RigidBody restless{.angular_damping = 0, .can_sleep = false};
};

TEST_F(Joints, ARodSwingsAsASimplePendulum) {
  const Vec3 pivot(0, 9, 0);
  const Entity bob = add_node("bob", pivot + axis_angle({0, 0, 1}, 0.1F) * Vec3(0, -2, 0), ball,
                              restless, Joint{.kind = JointKind::Distance, .other_anchor = pivot});
  EXPECT_NEAR(period_of(bob), 2 * pi * std::sqrt(2 / gravity), 0.01);
  EXPECT_NEAR(glm::distance(position(bob), pivot), 2, 1e-3);
  EXPECT_NEAR(physics.joint_position(bob), 2, 1e-3);
}

TEST_F(Joints, AHingedBallSwingsAsAPhysicalPendulum) {
  const Quat tilt = axis_angle({0, 0, 1}, 0.1F);
  const Entity bob =
      add_child({}, {Vec3(0, 9, 0) + tilt * Vec3(0, -1, 0), tilt}, ball, restless,
                Joint{.kind = JointKind::Hinge, .anchor = {0, 1, 0}, .axis = {0, 0, 1}});
  // I = m (d² + 2r²/5).
  EXPECT_NEAR(period_of(bob), 2 * pi * std::sqrt(1.1 / gravity), 0.01);
}

TEST_F(Joints, AHingesMotorTurnsItAboutItsAxisUpToItsLimit) {
  const Entity door = add_node("door", {1, 5, 0}, Collider{.size = {2, 2, 0.1F}}, RigidBody(),
                               Joint{.kind = JointKind::Hinge,
                                     .anchor = {-1, 0, 0},
                                     .min = -0.5F,
                                     .max = pi / 2,
                                     .motor_speed = 1,
                                     .motor_force = 1000});
  step(60);
  EXPECT_NEAR(physics.joint_position(door), 1, 0.01);
  step(120);
  EXPECT_TRUE(near(position(door), {0, 5, -1}, 0.02F));
  EXPECT_TRUE(physics.sleeping(door));
  joint(door).motor_speed = -2;
  step(120);
  EXPECT_NEAR(physics.joint_position(door), -0.5, 0.02);
}

TEST_F(Joints, ASliderKeepsToItsAxisAgainstItsFrictionAndStopsAtItsLimit) {
  const Entity node =
      add_node("car", {0, 9, 0}, Collider(), RigidBody{.mass = 2},
               Joint{.kind = JointKind::Slider, .axis = {4, -3, 0}, .max = 5, .motor_force = 4});
  step(60);
  EXPECT_TRUE(near(body(node).velocity, Vec3(0.8F, -0.6F, 0) * (0.6F * gravity - 2), 1e-3F));
  step(120);
  EXPECT_TRUE(near(position(node), {4, 6, 0}, 0.01F));
  EXPECT_NEAR(physics.joint_position(node), 5, 0.01);
}

TEST_F(Joints, ARopeIsSlackUpToItsLengthAndASpringGivesByItsFrequency) {
  const Entity hook = add_node("hook", {0, 10, 0});
  const Entity node = add_node("ball", {0, 9, 0}, ball, restless,
                               Joint{.kind = JointKind::Distance, .other = hook, .max = 4});
  step(30);
  EXPECT_NEAR(body(node).velocity.y, -gravity / 2, 1e-3);
  step(90);
  EXPECT_NEAR(position(node).y, 6, 0.01);
  joint(node).spring = 1;
  step(300);
  EXPECT_NEAR(position(node).y, 6 - gravity / (4 * pi * pi), 0.005);
}

TEST_F(Joints, FixedBodiesShareMomentumAndDoNotCollideUnlessAsked) {
  const Entity one = add_node("one", {0, 9, 0}, Collider(), floating);
  watched = add_child({}, {{0.5F, 9, 0}, axis_angle({1, 0, 0}, 1), Vec3(1.5F)},
                      Collider{.contacts = true}, floating, Joint{.other = one});
  body(watched).mass = 3;
  physics.impulse(one, {8, 0, 0});
  step(60);
  EXPECT_TRUE(near(position(one), {2, 9, 0}, 1e-3F));
  EXPECT_TRUE(near(position(watched), {2.5F, 9, 0}, 1e-3F));
  EXPECT_TRUE(near(rotation(watched) * Vec3(0, 1, 0), {0, std::cos(1.0F), std::sin(1.0F)}, 1e-3F));
  EXPECT_EQ(contacts, "");
  joint(watched).collide = true;
  step();
  EXPECT_EQ(contacts, "(");
}

TEST_F(Joints, ABodyHangsFromSeveralByTheNodesBelowIt) {
  const Entity seat = add_node("seat", {0, 9, 0}, Collider{.size = {4, 0.2F, 1}}, RigidBody());
  for (const float x : {-2.0F, 2.0F}) {
    add_child(seat, {{x, 0, 0}}, Joint{.kind = JointKind::Distance, .other_anchor = {x, 12, 0}});
  }
  step(60);
  EXPECT_TRUE(near(position(seat), {0, 9, 0}, 1e-3F));
}

TEST_F(Joints, OneKeepsItsRestThroughARebuildAndASwitchAndLetsGoOfWhatIsGone) {
  const Entity post = add_node("post", {0, 20, 0}, Collider());
  const Entity node = add_node("car", {3, 20, 0}, Collider(), RigidBody(),
                               Joint{.kind = JointKind::Slider, .other = post, .min = -2});
  step(120);
  body(node).mass = 5;
  world().edit<Collider>(node)->offset = {0, 1, 0};
  world().edit<Collider>(post)->size = Vec3(0.5F);
  step(30);
  scene.set_active(node, false);
  step();
  scene.set_active(node, true);
  step(120);
  EXPECT_TRUE(near(position(node), {3, 18, 0}, 0.01F));
  EXPECT_TRUE(physics.sleeping(node));
  scene.destroy(post);
  step(30);
  EXPECT_NEAR(body(node).velocity.y, -gravity / 2, 1e-3);
  EXPECT_EQ(physics.joint_position(node), 0);
  EXPECT_EQ(lines, "");
}

TEST_F(Joints, RemovingTheComponentOrItsBodyFreesTheOther) {
  const Entity top = add_node("top", {0, 20, 0}, ball, RigidBody(), Joint());
  const Entity middle = add_node("middle", {2, 20, 0}, ball, RigidBody(), Joint{.other = top});
  const Entity end = add_node("end", {2, 18, 0}, ball, RigidBody(), Joint{.other = middle});
  step(120);
  EXPECT_NEAR(position(end).y, 18, 0.05);
  scene.destroy(middle);
  world().remove<Joint>(top);
  step(30);
  EXPECT_NEAR(body(top).velocity.y, -gravity / 2, 0.05);
  EXPECT_NEAR(body(end).velocity.y, -gravity / 2, 0.05);
}

TEST_F(Joints, OneBreaksOnceUnderMoreThanItsForceAndCanBeMended) {
  watched = add_node("lamp", {0, 20, 0}, ball, RigidBody{.mass = 10}, Joint{.break_force = 100});
  step(20);
  EXPECT_EQ(events, "");
  physics.add_force(watched, {0, -3, 0});
  step(30);
  EXPECT_EQ(events, "x");
  EXPECT_TRUE(joint(watched).broken);
  const Vec3 fallen = position(watched);
  EXPECT_LT(fallen.y, 19);
  joint(watched).broken = false;
  joint(watched).break_force.reset();
  step(30);
  EXPECT_TRUE(near(position(watched), fallen, 1e-3F));
}

TEST_F(Joints, AWrongOneIsReportedOnceWithItsNode) {
  add_node("loose", {}, Joint());
  const Entity own = add_node("own", {0, 5, 0}, ball, RigidBody());
  world().add(own, Joint{.other = add_child(own, {})});
  add_node("door", {5, 5, 0}, ball, RigidBody(), Joint{.kind = JointKind::Hinge, .max = 90});
  add_node("rail", {9, 5, 0}, ball, RigidBody(), Joint{.kind = JointKind::Slider, .axis = Vec3(0)});
  step(3);
  EXPECT_EQ(log.faults(), 4U);
  for (const std::string_view message :
       {"\"loose\": Joint: there is no RigidBody", "\"own\": Joint: `other` is of the same body",
        "\"door\": Joint: a hinge's limits are in radians", "\"rail\": Joint: the axis has no"}) {
    EXPECT_TRUE(contains(lines, message));
  }
}

}  // namespace
}  // namespace helio::testing
