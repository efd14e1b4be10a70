// Point and spot lights: their clusters and their shadows.
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

/// By KHR_lights_punctual.
float falloff(Vec3 offset, float range) {
  const float distance = glm::length(offset);
  return std::max(1 - std::pow(distance / range, 4.0F), 0.0F) / (distance * distance);
}

TEST(Clusters, GiveEachPixelAllOfTwoHundredLightsThatReachItInEitherProjection) {
  Stage stage({.size = {161, 121}, .every_frame = false, .antialias = false});
  stage.add_floor();
  Random random(9);
  std::vector<std::pair<Vec3, float>> lamps;
  for (int index = 0; index < 200; ++index) {
    const auto& [place, range] = lamps.emplace_back(
        within(random, 0, 1) * Vec3(16, 1, -30) + Vec3(-8, 0.7F, 2), random.between(1.5F, 5));
    stage.add_node("lamp", place, Light{.intensity = 0.6F, .range = range});
  }
  const Vec3 eye{0, 5, 8};
  stage.look(eye, {0, 0, -4});
  stage.lens().height = 8;
  const Quat turn = look_rotation(Vec3(0, 0, -4) - eye);
  for (const bool flat : {false, true}) {
    stage.lens().projection = flat ? Projection::Orthographic : Projection::Perspective;
    const Image image = stage.picture();
    for (int sample = 0; sample < 300; ++sample) {
      const glm::ivec2 at(random.below(161), 30 + random.below(91));
      const Vec3 across = Vec3(at.x - 80, 60 - at.y, 0) / 60.5F;
      const Vec3 from = eye + turn * (across * (flat ? 4.0F : 0));
      const Vec3 ray = turn * (across * (flat ? 0 : std::tan(0.5F)) - Vec3(0, 0, 1));
      const Vec3 point = from - ray * (from.y / ray.y);
      Vec3 light(0);
      for (const auto& [place, range] : lamps) {
        light += 0.6F * falloff(place - point, range) *
                 reflected(Vec3(0.5F), 0, 1, up, place - point, -ray);
      }
      ASSERT_TRUE(near(pixel(image, at.x, at.y), displayed(light), tolerance))
          << at.x << " " << at.y;
    }
  }
}

TEST(LampShadows, FallWhereGeometrySaysOnEveryFaceOfTheCubeAndOnlyOnRequest) {
  Stage stage;
  const Entity lamp = stage.add_node("lamp", {}, Light{.intensity = 12, .range = 20});
  const Entity wall = stage.add_node("wall", {}, Shape{.size = {9, 9, 0.01F}, .roughness = 1});
  const Entity caster = stage.add_node("caster", {}, Shape{.size = {0.2F, 0.2F, 0.01F}});
  for (const Vec3 way : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0.1F, 1, 0), Vec3(0.1F, -1, 0),
                         Vec3(0, 0, 1), Vec3(0, 0, -1), Vec3(1, 1, 1)}) {
    const Quat turn = look_rotation(way);
    *stage.world().edit<Transform>(wall) = {{turn * Vec3(0, 0, -4), turn}};
    *stage.world().edit<Transform>(caster) = {{turn * Vec3(0, 0, -1), turn}};
    stage.look(turn * Vec3(0, 0, -2), turn * Vec3(0, 0, -4));
    stage.world().edit<Light>(lamp)->shadow_size = 0;
    const Image unshadowed = stage.picture();
    stage.world().edit<Light>(lamp)->shadow_size = 256;
    const Image image = stage.picture();
    for (const Vec2 side : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
      const Vec3 inside = turn * Vec3(side * 0.3F, -4);
      const Vec3 outside = turn * Vec3(side * 0.52F, -4);
      EXPECT_GT(stage.pixel_at(unshadowed, inside).r, 70);
      EXPECT_EQ(stage.pixel_at(image, inside), Vec3(0));
      EXPECT_EQ(stage.pixel_at(image, outside), stage.pixel_at(unshadowed, outside));
    }
  }
}

TEST(LampShadows, ManySpotsOfMixedSizesEachKeepTheirOwnEvenWhenTheMapIsFull) {
  Stage stage({.size = {300, 100}, .every_frame = false});
  stage.add_floor();
  stage.look({0, 2, 4}, {});
  stage.lens().projection = Projection::Orthographic;
  stage.lens().height = 7;
  const auto foot_of = [](int index) { return Vec3(2 * index - 8, 0, 0); };
  for (int index = 0; index < 9; ++index) {
    const Entity spot = stage.add_node("spot", foot_of(index) + 3.0F * up,
                                       Light{.kind = LightKind::Spot,
                                             .intensity = 20,
                                             .inner_angle = 0.28F,
                                             .outer_angle = 0.3F,
                                             .shadow_size = 64 << (index % 6)});
    stage.world().edit<Transform>(spot)->rotation = look_rotation(-up);
    stage.add_node("caster", foot_of(index) + Vec3(index % 2 == 0 ? 0.25F : -0.25F, 1.5F, 0),
                   Shape{.size = {0.3F, 0.02F, 0.6F}});
  }
  const Image image = stage.picture();
  for (int index = 0; index < 9; ++index) {
    const Vec3 shaded(index % 2 == 0 ? 0.5F : -0.5F, 0, 0);
    EXPECT_EQ(stage.pixel_at(image, foot_of(index) + shaded), Vec3(0)) << index;
    EXPECT_GT(stage.pixel_at(image, foot_of(index) - shaded).r, 100) << index;
  }
}

TEST(LampShadows, ASurfaceDoesNotShadeItself) {
  Stage stage;
  stage.look({0, 3, 5}, {});
  stage.add_floor();
  const Entity lamp = stage.add_node("lamp", {}, Light{.intensity = 30, .range = 30});
  for (const float height : {0.3F, 1.0F, 9.0F}) {
    stage.world().edit<Transform>(lamp)->position = {0.4F, height, 0};
    stage.world().edit<Light>(lamp)->shadow_size = 0;
    const Image without = stage.picture();
    for (const int size : {64, 512}) {
      stage.world().edit<Light>(lamp)->shadow_size = size;
      EXPECT_LE(difference(stage.picture(), without), 2) << height << " " << size;
    }
  }
}

}  // namespace
}  // namespace helio::testing
