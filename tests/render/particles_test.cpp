// Particles, against the equations of their motion.
#include <ranges>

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

/// Four frames in a row: red, green, blue and yellow.
Guid add_sheet(Stage& stage) {
  return stage.add_texture(
      {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 0, 255}},
      TextureFormat::Rgba8Srgb);
}

constexpr std::array<Vec3, 4> sheet_colors = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}}};
constexpr Color half_grey{0.5F, 0.5F, 0.5F};

TEST(Particles, PlayASheetOverTheirLivesOrEachKeepAFrameAtRandom) {
  Sparks stage;
  Particles one = steady;
  one.burst = 1;
  one.color = one.end_color = half_grey;
  one.texture = add_sheet(stage);
  one.grid = {4, 1};
  stage.add_node("one", {}, one);
  static_cast<void>(stage.after(15));
  for (const Vec3 color : sheet_colors) {  // In the middle of each quarter of 2 s.
    EXPECT_TRUE(near(pixel(stage.after(1), 81, 80), displayed(color * 0.5F), tolerance));
    stage.exact_frame(29);
  }

  one.frames = FrameChoice::Random;
  for (int place = 0; place < 32; ++place) {
    stage.add_node("many", {0.25F * static_cast<float>(place) - 4, 0, 0}, one);
  }
  const Image first = stage.after(1);
  for (const Vec3 color : sheet_colors) {
    EXPECT_TRUE(std::ranges::any_of(std::views::iota(0, 32), [&](int place) {
      return glm::distance(pixel(first, 5 * place, 80), displayed(color * 0.5F)) < tolerance;
    }));
  }
  EXPECT_EQ(difference(stage.after(100), first), 0);
}

TEST(Sprites, FaceTheCameraAtTheirSizeWithTheirFrameAndCoverOrAdd) {
  Sparks stage;
  stage.look({4, 0, 0}, {});
  stage.add_node("wall", {-2, 0, 0}, Shape{.size = {1, 9, 9}, .emissive = {0, 0, 0.25F}});
  const Entity node = stage.add_node(
      "sprite", {},
      Sprite{.texture = add_sheet(stage), .size = {1, 1}, .color = half_grey, .grid = {4, 1}});
  stage.world().edit<Transform>(node)->scale = {2, 1, 1};
  const auto sprite = [&]() -> Sprite& { return *stage.world().edit<Sprite>(node); };
  const auto shows = [&](int x, int y, Vec3 light) {
    return near(pixel(stage.after(1), 80 + x, 80 + y), displayed(light), tolerance);
  };
  const Vec3 wall(0, 0, 0.25F);
  sprite().frame = 5;
  EXPECT_TRUE(shows(19, 9, {0, 0.5F, 0}));  // 2 m by 1 m is 40 pixels by 20.
  EXPECT_TRUE(shows(21, 0, wall));
  EXPECT_TRUE(shows(0, 11, wall));
  sprite().angle = pi / 4;
  EXPECT_TRUE(shows(13, -13, {0, 0.5F, 0}));
  EXPECT_TRUE(shows(13, 13, wall));
  sprite().additive = true;
  EXPECT_TRUE(shows(0, 0, wall + Vec3(0, 0.5F, 0)));
  sprite().fps = 20;  // 7/60 s are 2.3 frames.
  EXPECT_TRUE(shows(0, 0, wall + Vec3(0.5F, 0.5F, 0)));
  stage.world().edit<Transform>(node)->position.x = -3;
  EXPECT_TRUE(shows(0, 0, wall));
}

}  // namespace
}  // namespace helio::testing
