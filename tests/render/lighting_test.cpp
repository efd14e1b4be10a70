// Pixels against the formulas of glTF, KHR_lights_punctual and the tone mapper.
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

TEST(Lighting, ASunlitPlaneMatchesTheGltfBrdf) {
  Stage stage;
  const Vec3 eye{0, 3, 4};
  const Vec3 to_sun{0.25F, 0.7F, -1};
  const Vec3 base{0.7F, 0.3F, 0.1F};
  stage.look(eye, {});
  stage.add_sun(to_sun, 1.5F);
  const Entity floor = stage.add_floor({base.r, base.g, base.b});
  for (const float metallic : {0.0F, 0.5F, 1.0F}) {
    for (const float roughness : {0.25F, 0.55F, 1.0F}) {
      stage.world().edit<Shape>(floor)->metallic = metallic;
      stage.world().edit<Shape>(floor)->roughness = roughness;
      EXPECT_TRUE(near(stage.pixel_at(stage.picture(), {}),
                       displayed(1.5F * reflected(base, metallic, roughness, up, to_sun, eye)),
                       tolerance))
          << "metallic " << metallic << ", roughness " << roughness;
    }
  }
}

TEST(Lighting, AWhiteFurnaceNeitherGainsNorLosesLight) {
  Stage stage;
  stage.set_sky({0.5F, 0.5F, 0.5F});
  const Image empty = stage.picture();
  EXPECT_TRUE(near(stage.pixel_at(empty, {}), displayed(Vec3(0.5F)), tolerance));
  const Entity ball =
      stage.add_node("ball", {}, Shape{.kind = ShapeKind::Sphere, .size = Vec3(3), .color = {}});
  for (const float metallic : {0.0F, 0.5F, 1.0F}) {
    for (const float roughness : {0.0F, 0.3F, 0.65F, 1.0F}) {
      stage.world().edit<Shape>(ball)->metallic = metallic;
      stage.world().edit<Shape>(ball)->roughness = roughness;
      EXPECT_LE(difference(stage.picture(), empty), 1);
      EXPECT_EQ(stage.renderer->stats().instances_in_view, 1);
    }
  }
}

TEST(Lighting, APointLightFallsOffWithDistanceAndEndsAtItsRange) {
  Stage stage;
  const Vec3 eye{0, 5, 0.1F};
  const Vec3 lamp{-1, 1, 0};
  stage.look(eye, {});
  stage.add_floor();
  stage.add_node("lamp", lamp, Light{.color = {1, 0.5F, 0.25F}, .intensity = 6, .range = 2.5F});
  const Image image = stage.picture();
  const float strength = 6 * (1 - 4 / std::pow(2.5F, 4.0F)) / 2;
  EXPECT_TRUE(
      near(stage.pixel_at(image, {}),
           displayed(reflected(Vec3(0.5F), 0, 1, up, lamp, eye) * strength * Vec3(1, 0.5F, 0.25F)),
           tolerance));
  EXPECT_NE(stage.pixel_at(image, {1.1F, 0, 0}), Vec3(0));
  EXPECT_EQ(stage.pixel_at(image, {1.5F, 0, 0}), Vec3(0));
}

TEST(Lighting, ASpotLightFadesBetweenItsTwoAngles) {
  Stage stage;
  const Vec3 eye{0, 5, 0.1F};
  const Vec3 lamp{0, 2, 0};
  stage.look(eye, {});
  stage.add_floor();
  const Entity spot =
      stage.add_node("spot", lamp, Light{.kind = LightKind::Spot, .intensity = 12, .range = 1000});
  const Vec3 full = reflected(Vec3(0.5F), 0, 1, up, lamp, eye) * 3.0F;
  for (const float angle : {0.0F, 0.39F, 0.5F, 0.61F}) {
    stage.world().edit<Transform>(spot)->rotation = yaw_pitch_roll(0, angle - pi / 2);
    const float cone = std::clamp(
        (std::cos(angle) - std::cos(0.6F)) / (std::cos(0.4F) - std::cos(0.6F)), 0.0F, 1.0F);
    EXPECT_TRUE(near(stage.pixel_at(stage.picture(), {}), displayed(full * cone * cone), tolerance))
        << angle;
  }
}

TEST(Lighting, EachOfManyLightsReachesItsOwnTiles) {
  Stage stage({.size = {200, 130}, .every_frame = false});
  stage.look({0, 12, 0.1F}, {});
  stage.add_floor();
  std::vector<Vec3> spots;
  for (int index = 0; index < 15 * 9; ++index) {
    spots.emplace_back(index % 15 - 7, 0, std::floor(index / 15.0) - 4);
    stage.add_node("lamp", spots.back() + 0.3F * up, Light{.intensity = 1, .range = 0.45F});
  }
  const Image image = stage.picture();
  for (const Vec3 spot : spots) {
    EXPECT_GT(stage.pixel_at(image, spot).r, 200);
    EXPECT_EQ(stage.pixel_at(image, spot + Vec3(0.5F, 0, 0.5F)).r, 0);
  }
}

TEST(Lighting, FogTakesItsShareInEachMetre) {
  Stage stage;
  *stage.world().edit<Sky>(stage.sky) = {.horizon = {0.2F, 0.4F, 0.6F}, .ambient = 0, .fog = 0.1F};
  stage.add_node("wall", {0, 0, -0.5F}, Shape{.emissive = {0.5F, 0, 0}});
  const Vec3 light = glm::mix(Vec3(0.2F, 0.4F, 0.6F), Vec3(0.5F, 0, 0), std::pow(0.9F, 4.0F));
  EXPECT_TRUE(near(stage.pixel_at(stage.picture(), {}), displayed(light), tolerance));
}

TEST(Lighting, ExposureMultipliesTheLightBeforeToneMapping) {
  Stage stage;
  stage.add_node("wall", {}, Shape{.emissive = {1, 0.3F, 0.02F}});
  for (const float exposure : {0.1F, 1.0F, 20.0F}) {
    stage.world().edit<Camera>(stage.camera)->exposure = exposure;
    EXPECT_TRUE(near(stage.pixel_at(stage.picture(), {}),
                     displayed(Vec3(1, 0.3F, 0.02F) * exposure), tolerance));
  }
}

TEST(Lighting, OnlyWhatIsBrighterThanWhiteBlooms) {
  Stage stage({.size = {128, 128}, .every_frame = false});
  const Entity lamp = stage.add_node("lamp", {}, Shape{.size = Vec3(0.4F), .emissive = {0, 1, 0}});
  const Image plain = stage.picture();
  stage.world().edit<Camera>(stage.camera)->bloom = 1;
  EXPECT_EQ(difference(stage.picture(), plain), 0);

  stage.world().edit<Shape>(lamp)->emissive = {0, 6, 0};
  const Image glowing = stage.picture();
  EXPECT_GT(stage.pixel_at(glowing, {0.4F, 0, 0}).g, stage.pixel_at(glowing, {0.7F, 0, 0}).g);
  EXPECT_GT(stage.pixel_at(glowing, {0.7F, 0, 0}).g, 0);
  EXPECT_EQ(stage.pixel_at(glowing, {0.7F, 0, 0}).r, 0);
}

TEST(Lighting, TheSunsDiscIsWhereItsLightComesFrom) {
  Stage stage;
  const Vec3 to_sun{0.3F, 0.25F, -1};
  stage.add_sun(to_sun);
  stage.look({}, {0, 0, -1});
  const Image image = stage.picture();
  EXPECT_GT(stage.pixel_at(image, to_sun).r, 250);
  EXPECT_LT(stage.pixel_at(image, to_sun + Vec3(0.08F, 0, 0)).r, 200);
}

class ShadowsAtQuality : public ::testing::TestWithParam<RenderQuality> {};

INSTANTIATE_TEST_SUITE_P(Each, ShadowsAtQuality,
                         ::testing::Values(RenderQuality::Low, RenderQuality::High));

TEST_P(ShadowsAtQuality, FallWhereGeometrySaysInEveryCascade) {
  Stage stage({.size = {256, 256}, .every_frame = false, .quality = GetParam()});
  const Vec3 to_sun{2, 1, 0};
  stage.add_sun(to_sun);
  stage.add_floor();
  const Entity roof = stage.add_node("roof", {}, Shape{.kind = ShapeKind::Plane});
  for (const float distance : {3.0F, 15.0F, 60.0F}) {
    // The caster is far out of view, and nearer the sun than the cascade reaches.
    const Vec3 eye = Vec3(0, 0.8F, 0.6F) * distance;
    const float half = distance / 8;
    stage.look(eye, {});
    stage.world().edit<Transform>(roof)->position = to_sun * 100.0F;
    stage.world().edit<Shape>(roof)->size = Vec3(2 * half);
    const Image image = stage.picture();
    for (const Vec3 side : {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
      const Vec3 outside = side * half * 1.25F;
      EXPECT_EQ(stage.pixel_at(image, side * half * 0.75F), Vec3(0)) << distance;
      EXPECT_TRUE(near(stage.pixel_at(image, outside),
                       displayed(3.0F * reflected(Vec3(0.5F), 0, 1, up, to_sun, eye - outside)),
                       tolerance))
          << distance;
    }
  }
}

TEST_P(ShadowsAtQuality, ASurfaceDoesNotShadeItself) {
  Stage stage({.size = {65, 65}, .every_frame = false, .quality = GetParam()});
  stage.look({0, 2, 4}, {});
  const Entity sun = stage.add_sun(up);
  stage.add_floor();
  for (const float height : {1.5F, 0.7F, 0.3F, 0.1F}) {
    stage.world().edit<Transform>(sun)->rotation = yaw_pitch_roll(0.6F, -height);
    stage.world().edit<Light>(sun)->shadows = true;
    const Image with = stage.picture();
    stage.world().edit<Light>(sun)->shadows = false;
    EXPECT_LE(difference(with, stage.picture()), 1) << height;
  }
}

TEST(Shadows, TheirEdgesHoldStillAsTheCameraMoves) {
  Stage stage;
  stage.add_sun({1, 2, 0.4F});
  stage.add_floor();
  const Entity ball = stage.add_node("ball", {5, 10, 2}, Shape{.kind = ShapeKind::Sphere});
  const Vec3 full = displayed(3.0F * reflected(Vec3(0.5F), 0, 1, up, {1, 2, 0.4F}, up));
  stage.look({0, 4, 0.01F}, {});
  // Slide the shadow until the middle of the picture is on its soft edge.
  float edge = 0;
  for (int step = 0; step < 50 && edge < full.r / 3; ++step) {
    stage.world().edit<Transform>(ball)->position.z += step == 0 ? 0.45F : 0.003F;
    edge = stage.pixel_at(stage.picture(), {}).r;
  }
  ASSERT_LT(edge, full.r - 15);
  for (const float shift : {0.003F, 0.011F, 0.027F, 0.1F, 0.23F}) {
    stage.look({shift, 4, 0.01F - shift}, {});
    EXPECT_NEAR(stage.pixel_at(stage.picture(), {}).r, edge, 1) << shift;
  }
}

TEST(Shadows, AreNotCastByWhatAsksNotTo) {
  Stage stage;
  stage.look({0, 1, 4}, {});
  stage.add_sun(up);
  stage.add_floor();
  const Vec3 lit = stage.pixel_at(stage.picture(), {});
  const Entity box = stage.add_node("box", {0, 3, 0}, Shape{});
  EXPECT_EQ(stage.pixel_at(stage.picture(), {}), Vec3(0));
  stage.world().edit<Shape>(box)->shadows = false;
  EXPECT_EQ(stage.pixel_at(stage.picture(), {}), lit);
}

}  // namespace
}  // namespace helio::testing
