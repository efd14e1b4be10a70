// Light from the sky: a panorama, against integrals on the CPU; and ambient occlusion.
#include "helio/asset/catalog.hpp"
#include "helio/cook/textures/build_texture.hpp"
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

/// A dim sky with a warm patch, a hundred times as bright, low down towards +X.
Vec3 sky_towards(Vec3 direction) {
  const float lobe =
      std::pow(std::max(glm::dot(direction, glm::normalize(Vec3(1, 0.4F, 0.3F))), 0.0F), 30.0F);
  return Vec3(0.05F, 0.08F, 0.12F) * (1.2F + direction.y) + Vec3(7, 4, 1) * lobe;
}

Vec3 direction_at(float u, float v) {
  const float turn = 2 * pi * (u - 0.5F);
  return {std::sin(pi * v) * std::sin(turn), std::cos(pi * v), -std::sin(pi * v) * std::cos(turn)};
}

void add_panorama(Stage& stage) {
  constexpr int height = 64;
  std::string file =
      text("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", height, 2 * height);
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < 2 * height; ++column) {
      const Vec2 place = (Vec2(column, row) + 0.5F) / Vec2(2 * height, height);
      const Vec3 light = sky_towards(direction_at(place.x, place.y));
      const int exponent = std::ilogb(std::max({light.r, light.g, light.b})) + 1;
      const glm::u8vec4 bytes(light * std::ldexp(256.0F, -exponent), exponent + 128);
      file += as_text(std::as_bytes(std::span(&bytes, 1)));
    }
  }
  const Bytes cooked =
      cooking::build_texture(must(cooking::decode_image(as_bytes(file))), {}, stage.jobs);
  *stage.world().edit<Sky>(stage.sky) = {
      .ambient = 1, .texture = stage.add_asset("sky.hdr", asset_type::texture, cooked)};
}

/// The sum of `weight` times the sky's light, over the sphere.
Vec3 integrate_sky(const std::function<Vec3(Vec3 to_light)>& weight) {
  constexpr int rows = 100;
  Vec3 sum(0);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < 2 * rows; ++column) {
      const Vec2 place = (Vec2(column, row) + 0.5F) / Vec2(2 * rows, rows);
      const Vec3 direction = direction_at(place.x, place.y);
      sum += weight(direction) * sky_towards(direction) * std::sin(pi * place.y);
    }
  }
  return sum * (pi / rows) * (pi / rows);
}

TEST(Panorama, IsTheBackdropAndTurnsAboutY) {
  Stage stage;
  add_panorama(stage);
  for (const float turn : {0.0F, 2.0F}) {
    stage.world().edit<Sky>(stage.sky)->turn = turn;
    stage.world().edit<Sky>(stage.sky)->brightness = 0.1F + turn / 10;
    for (const Vec3 way : {Vec3(0, 0, -1), Vec3(0, 0, 1), Vec3(1, 0.5F, 0), Vec3(-1, -2, 1)}) {
      const Vec3 seen = axis_angle(up, turn) * way;
      stage.look({}, seen);
      EXPECT_TRUE(near(stage.pixel_at(stage.picture(), seen),
                       displayed(sky_towards(glm::normalize(way)) * (0.1F + turn / 10)), 4));
    }
  }
}

// Seen head on, the split sum is exact but for its tiles' resolution and the light that bounces
// twice.
TEST(Panorama, LightsASurfaceAsTheBrdfsIntegralOverItSays) {
  Stage stage;
  add_panorama(stage);
  const Entity square =
      stage.add_node("square", {}, Shape{.kind = ShapeKind::Plane, .color = {0.5F, 0.5F, 0.5F}});
  for (const Vec3 way :
       {Vec3(1, 0.1F, 0), Vec3(0.3F, 1, 0.2F), Vec3(0.2F, -1, 0.1F), Vec3(0.4F, 0, 1)}) {
    const Vec3 normal = glm::normalize(way);
    stage.look(normal * 3.0F, {});
    stage.world().edit<Transform>(square)->rotation =
        look_rotation(normal) * axis_angle({1, 0, 0}, -pi / 2);
    for (const auto& [metallic, roughness] : {std::pair(0.0F, 1.0F), {1.0F, 0.4F}}) {
      stage.world().edit<Shape>(square)->metallic = metallic;
      stage.world().edit<Shape>(square)->roughness = roughness;
      const Vec3 light = integrate_sky([&](Vec3 to_light) {
        return glm::dot(to_light, normal) > 0
                   ? reflected(Vec3(0.5F), metallic, roughness, normal, to_light, normal)
                   : Vec3(0);
      });
      EXPECT_TRUE(near(stage.pixel_at(stage.picture(), {}), displayed(light), 9))
          << metallic << " " << way.y;
    }
  }
}

TEST(Panorama, AMirrorShowsIt) {
  Stage stage;
  add_panorama(stage);
  stage.add_node("mirror", {},
                 Shape{.kind = ShapeKind::Plane, .color = {}, .metallic = 1, .roughness = 0});
  for (const Vec3 seen : {Vec3(1, 0.9F, 0), Vec3(-1, 0.5F, 1)}) {
    stage.look(seen * Vec3(-2, 2, -2), {});
    EXPECT_TRUE(
        near(stage.pixel_at(stage.picture(), {}), displayed(sky_towards(glm::normalize(seen))), 8));
  }
}

class AmbientOcclusion : public ::testing::TestWithParam<RenderQuality> {};

INSTANTIATE_TEST_SUITE_P(Each, AmbientOcclusion,
                         ::testing::Values(RenderQuality::Low, RenderQuality::High));

// A wall hides half of the sky from the floor at its foot, and no more.
TEST_P(AmbientOcclusion, DarkensACornerByUpToHalfAndLeavesFlatAndRoundSurfacesAlone) {
  Stage stage({.size = {160, 160}, .every_frame = false, .quality = GetParam()});
  stage.set_sky({0.5F, 0.5F, 0.5F});
  stage.lens().ambient_occlusion = 1;
  stage.look({0, 2, 2.5F}, {0, 0.3F, 0});
  stage.add_floor({});
  stage.add_node("ball", {0.5F, 1.5F, 1},
                 Shape{.kind = ShapeKind::Sphere, .size = Vec3(0.5F), .color = {}});
  const Image open = stage.picture();
  for (const Vec3 point : {Vec3(0), Vec3(-1, 0, 0.5F), Vec3(0.5F, 1.5F, 1)}) {
    EXPECT_TRUE(near(stage.pixel_at(open, point), displayed(Vec3(0.5F)), tolerance));
  }
  stage.add_node("wall", {0, 0, -0.5F}, Shape{.size = {20, 20, 1}, .color = {}});
  const Image walled = stage.picture();
  const float at_foot = stage.pixel_at(walled, {-0.5F, 0, 0.06F}).r;
  EXPECT_GT(at_foot, displayed(Vec3(0.25F)).r);
  EXPECT_LT(at_foot, displayed(Vec3(0.41F)).r);
  EXPECT_GT(stage.pixel_at(walled, {-0.5F, 0, 0.3F}).r, at_foot + 3);
  EXPECT_TRUE(near(stage.pixel_at(walled, {-0.5F, 0, 1}), displayed(Vec3(0.5F)), tolerance));
}

}  // namespace
}  // namespace helio::testing
