// Particles, against the equations of their motion.
#include "helio/scene/effects.hpp"
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

constexpr Particles steady{.rate = 0,
                           .lifetime = 2,
                           .speed = 0,
                           .spread = 0,
                           .variation = 0,
                           .size = 0.2F,
                           .end_size = 0.2F,
                           .color = {0, 0.5F, 0},
                           .end_color = {0, 0.5F, 0}};

/// Its pixels are 5 cm wide.
struct Sparks : Stage {
  explicit Sparks(bool every_frame = false)
      : Stage({.size = {161, 161}, .every_frame = every_frame, .antialias = false}) {
    lens().projection = Projection::Orthographic;
    lens().height = 8.05F;
  }

  /// Runs a frame for each tick, and draws the last.
  Image after(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      exact_frame(1);
    }
    return must(renderer->capture());
  }
};

/// In the world, of all the green light.
Vec2 middle_of_light(const Image& image) {
  Vec3 sum(0);
  for (int at = 0; at < 161 * 161; ++at) {
    const int row = at / 161;
    sum += Vec3(at % 161 - 80, 80 - row, 1) * pixel(image, at % 161, row).g;
  }
  return Vec2(sum) / sum.z * 0.05F;
}

TEST(Particles, FollowTheirSpeedAccelerationAndDragAndThenDie) {
  for (const float drag : {0.0F, 1.5F}) {
    Sparks stage;
    Particles one = steady;
    one.burst = 1;
    one.speed = 3;
    one.acceleration = {0, -2, 0};
    one.drag = drag;
    const Entity node = stage.add_node("gun", {-2, 1, 0}, one);
    stage.world().edit<Transform>(node)->rotation = axis_angle({0, 0, 1}, -pi / 2);
    static_cast<void>(stage.after(1));
    stage.scene.destroy(node);
    Vec2 position(-2, 1);
    Vec2 velocity(3, 0);
    for (int step = 0; step < 10'000; ++step) {
      velocity += (Vec2(0, -2) - drag * velocity) * 1e-4F;
      position += velocity * 1e-4F;
    }
    EXPECT_LT(glm::distance(middle_of_light(stage.after(60)), position), 0.015F) << drag;
    EXPECT_GT(difference(stage.after(59), stage.after(2)), 100);
    EXPECT_EQ(difference(stage.after(1), Sparks().after(1)), 0);
  }
}

TEST(Particles, AreBornAtTheirRateAndAddUpOrCover) {
  Sparks stage;
  Particles faint = steady;
  faint.rate = 20;
  faint.color = faint.end_color = {0, 0.01F, 0};
  const Entity node = stage.add_node("pile", {}, faint);
  static_cast<void>(stage.after(1));
  EXPECT_TRUE(near(pixel(stage.after(61), 80, 80), displayed({0, 21 * 0.01F, 0}), tolerance));
  EXPECT_TRUE(near(pixel(stage.after(180), 80, 80), displayed({0, 40 * 0.01F, 0}), tolerance));
  stage.scene.bursts().emplace_back(node, 25);
  EXPECT_TRUE(near(pixel(stage.after(3), 80, 80), displayed({0, 65 * 0.01F, 0}), tolerance));
  stage.world().edit<Particles>(node)->additive = false;
  EXPECT_TRUE(near(pixel(stage.after(1), 80, 80), displayed({0, 0.01F, 0}), tolerance));
  stage.add_node("wall", {0, 0, 1}, Shape());
  EXPECT_EQ(pixel(stage.after(1), 80, 80), Vec3(0));
}

TEST(Particles, LeaveTheSameTrailAtAnyFrameRateAndWhetherOrNotFramesAreDrawn) {
  const auto trail = [](bool every_frame, int ticks_in_frame) {
    Sparks stage(every_frame);
    const Entity node = stage.add_node(
        "comet", {-3, 0, 0},
        Particles{.rate = 317, .volume = Vec3(0.3F), .spread = 3, .color = {0, 0.3F, 0}});
    stage.add_node("fountain", {0, -3, 0},
                   Particles{.rate = 4000, .color = {0.02F, 0, 0}, .end_color = black});
    stage.exact_frame(1);
    for (int tick = 0; tick < 60; tick += ticks_in_frame) {
      stage.world().edit<Transform>(node)->position.x += 0.1F * static_cast<float>(ticks_in_frame);
      stage.exact_frame(ticks_in_frame);
    }
    return must(stage.renderer->capture());
  };
  const Image drawn = trail(true, 3);
  EXPECT_NEAR(middle_of_light(drawn).x, 0.6F, 0.6F);
  EXPECT_LE(difference(trail(false, 3), drawn), 0);
  EXPECT_LE(difference(trail(false, 1), drawn), 3);
}

TEST(Particles, LeaveNoTrailAlongATeleport) {
  Sparks stage;
  Particles dense = steady;
  dense.rate = 6000;
  const Entity node = stage.add_node("jumper", {-3, 0, 0}, dense);
  static_cast<void>(stage.after(3));
  stage.scene.teleport(node, {3, 0, 0});
  const Image image = stage.after(3);
  EXPECT_GT(stage.pixel_at(image, {-3, 0, 0}).g, 200);
  EXPECT_GT(stage.pixel_at(image, {3, 0, 0}).g, 200);
  EXPECT_EQ(stage.pixel_at(image, {}).g, 0);
}

TEST(Particles, HoldStillInAPause) {
  Sparks stage;
  stage.add_node("fountain", {}, Particles{.rate = 100});
  static_cast<void>(stage.after(30));
  stage.simulation.time().paused = true;
  const Image paused = stage.after(2);
  EXPECT_EQ(difference(stage.after(20), paused), 0);
  stage.simulation.time().paused = false;
  EXPECT_GT(difference(stage.after(20), paused), 50);
}

}  // namespace
}  // namespace helio::testing
