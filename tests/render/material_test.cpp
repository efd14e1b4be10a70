// Each part of a glTF material, on a square that faces the camera.
#include "helio/asset/catalog.hpp"
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

constexpr Vec3 front{0, 0, 1};
constexpr Vec3 to_sun{0.5F, 0.3F, 1};

float from_srgb(float byte) {
  return std::pow((byte / 255 + 0.055F) / 1.055F, 2.4F);
}

TextureUse solid(Stage& stage, glm::u8vec4 texel, TextureFormat format) {
  return {stage.add_texture({texel}, format)};
}

Vec3 middle_of(Stage& stage, const Model& model) {
  const Entity node = stage.add_node("square", {}, model);
  const Vec3 pixel = stage.pixel_at(stage.picture(), {});
  stage.scene.destroy(node);
  return pixel;
}

TEST(Materials, FactorTextureVertexColourAndTintMultiply) {
  Stage stage;
  const Material material{
      .base_color_texture = solid(stage, {200, 150, 250, 0}, TextureFormat::Rgba8Srgb),
      .base_color = {0.9F, 1, 0.5F},
      .unlit = 1};
  const Model model{stage.add_square(material, {1, 0.8F, 0.9F, 0}), {0.7F, 1, 1}};
  const Vec3 base(from_srgb(200) * 0.9F * 0.7F, from_srgb(150) * 0.8F, from_srgb(250) * 0.45F);
  EXPECT_TRUE(near(middle_of(stage, model), displayed(base), tolerance));
}

TEST(Materials, RoughnessIsGreenAndMetalIsBlue) {
  Stage stage;
  stage.add_sun(to_sun);
  const Material material{
      .metallic_roughness_texture = solid(stage, {0, 153, 204, 255}, TextureFormat::Rgba8Linear),
      .base_color = {0.6F, 0.3F, 0.2F},
      .metallic = 0.5F,
      .roughness = 0.9F};
  EXPECT_TRUE(
      near(middle_of(stage, {stage.add_square(material)}),
           displayed(3.0F * reflected({0.6F, 0.3F, 0.2F}, 0.4F, 0.54F, front, to_sun, front)),
           tolerance));
}

TEST(Materials, OcclusionDimsTheSkyAndEmissionAddsToIt) {
  Stage stage;
  stage.set_sky({0.5F, 0.5F, 0.5F});
  const Material material{
      .occlusion_texture = solid(stage, {51, 255, 255, 255}, TextureFormat::Rgba8Linear),
      .emissive_texture = solid(stage, {180, 180, 0, 255}, TextureFormat::Rgba8Srgb),
      .emissive = {0.25F, 0, 1},
      .occlusion_strength = 0.75F};
  const Vec3 light = Vec3(0.5F * (1 + 0.75F * (0.2F - 1))) + Vec3(from_srgb(180) * 0.5F, 0, 0);
  EXPECT_TRUE(near(middle_of(stage, {.asset = stage.add_square(material), .glow = 2}),
                   displayed(light), tolerance));
}

TEST(Materials, ATextureOnTheSecondUvsIsSampledWithThem) {
  Stage stage;
  stage.set_sky({0, 0, 0});
  const Guid stripes =
      stage.add_texture({{255, 0, 0, 255}, {0, 0, 255, 255}}, TextureFormat::Rgba8Srgb);
  const Material material{.emissive_texture = {.texture = stripes, .nearest = 1, .uv_set = 1},
                          .emissive = Vec3(0.5F)};
  const std::array<Vertex, 3> corners = {{{{-1, -1, 0}}, {{1, -1, 0}}, {{0, 1, 0}}}};
  const Bytes triangle = encode_model(corners, {{0, 1, 2}}, material);
  const auto glow_with = [&](const std::vector<Vec2>& second_uvs) {
    ModelData model = must(decode_model(triangle));
    Mesh mesh = model.meshes[0];
    mesh.second_uvs.count = static_cast<std::uint32_t>(second_uvs.size());
    model.meshes = {&mesh, 1};
    model.second_uvs = second_uvs;
    const std::string name = text("{}.glb", hash_bytes(encode_model(model)));
    return middle_of(stage, {stage.add_asset(name, asset_type::model, encode_model(model))});
  };
  EXPECT_TRUE(near(glow_with({}), displayed({0.5F, 0, 0}), tolerance));
  EXPECT_TRUE(near(glow_with({3, Vec2(0.7F)}), displayed({0, 0, 0.5F}), tolerance));
  EXPECT_TRUE(near(glow_with({3, Vec2(0.3F)}), displayed({0.5F, 0, 0}), tolerance));
}

TEST(Materials, TextureCoordinatesAreTransformedAndWrapped) {
  Stage stage;
  const Guid stripes =
      stage.add_texture({{255, 0, 0, 255}, {0, 0, 255, 255}}, TextureFormat::Rgba8Srgb);
  const auto is_red_at = [&](float u, Wrap wrap) {
    const TextureUse use{.texture = stripes, .u_row = {0, 0.1F, u}, .wrap_u = wrap, .nearest = 1};
    return middle_of(stage, {stage.add_square({.base_color_texture = use, .unlit = 1})}).r > 200;
  };
  EXPECT_TRUE(is_red_at(0.42F, Wrap::Repeat));
  EXPECT_FALSE(is_red_at(0.48F, Wrap::Repeat));
  EXPECT_TRUE(is_red_at(1.2F, Wrap::Repeat));
  EXPECT_FALSE(is_red_at(1.2F, Wrap::Mirror));
  EXPECT_TRUE(is_red_at(1.7F, Wrap::Mirror));
  EXPECT_FALSE(is_red_at(2.2F, Wrap::Clamp));
}

TEST(Materials, AMaskCutsBothTheSurfaceAndItsShadow) {
  Stage stage;
  stage.add_sun({0, 1, 1});
  const Guid holes = stage.add_texture({{0, 0, 0, 100}, {0, 0, 0, 140}}, TextureFormat::Rgba8Srgb);
  const Guid leaf = stage.add_square({.base_color_texture = {.texture = holes, .nearest = 1},
                                      .alpha_mode = AlphaMode::Mask,
                                      .unlit = 1});
  stage.add_node("leaf", {0, 1, 0}, Model{leaf});
  stage.add_node("wall", {0, 0, -2.5F}, Shape{.size = {20, 20, 1}});
  const Image image = stage.picture();
  EXPECT_GT(stage.pixel_at(image, {-0.5F, 1, 0}).r, 100);
  EXPECT_EQ(stage.pixel_at(image, {0.5F, 1, 0}).r, 0);
  EXPECT_GT(stage.pixel_at(image, {-0.5F, -1, -2}).r, 100);
  EXPECT_EQ(stage.pixel_at(image, {0.5F, -1, -2}).r, 0);
}

TEST(Materials, SeeThroughSurfacesBlendFurthestFirstFromEitherSide) {
  Stage stage;
  const auto add_pane = [&](float z, Color color) {
    const Material material{
        .base_color = color, .alpha_mode = AlphaMode::Blend, .double_sided = 1, .unlit = 1};
    stage.add_node("pane", {0, 0, z}, Model{stage.add_square(material)});
  };
  stage.set_sky({0, 1, 0});
  add_pane(1, {1, 0, 0, 0.5F});
  add_pane(-1, {0, 0, 1, 0.75F});
  EXPECT_TRUE(
      near(stage.pixel_at(stage.picture(), {}), displayed({0.5F, 0.125F, 0.375F}), tolerance));
  stage.look({0, 0, -4}, {});
  EXPECT_TRUE(
      near(stage.pixel_at(stage.picture(), {}), displayed({0.125F, 0.125F, 0.75F}), tolerance));
}

TEST(Materials, ATintsAlphaFadesEvenAnOpaqueModel) {
  Stage stage;
  const Guid square = stage.add_square({.base_color = {1, 1, 1, 0}, .unlit = 1});
  EXPECT_TRUE(
      near(middle_of(stage, {square, {1, 1, 1, 0.25F}}), displayed(Vec3(0.25F)), tolerance));
}

TEST(Materials, NormalMapsHoldUnderMirrorsAndOnBackFaces) {
  Stage stage;
  stage.add_sun(to_sun);
  const glm::u8vec4 texel(180, 90, 235, 255);
  const Vec3 bump = (Vec3(texel) / 127.5F - 1.0F) * Vec3(0.8F, 0.8F, 1);
  Material material{.normal_texture = solid(stage, texel, TextureFormat::Rgba8Linear),
                    .base_color = {0.5F, 0.5F, 0.5F},
                    .metallic = 0,
                    .normal_scale = 0.8F};
  const Entity parent = stage.add_node("parent", {});
  const Entity node = stage.scene.create_node("square", parent);
  for (const bool double_sided : {false, true}) {
    material.double_sided = double_sided ? 1 : 0;
    stage.world().add(node, Model{stage.add_square(material)});
    for (int flips = 0; flips < 8; ++flips) {
      const auto sign = [&](int bit) { return (flips & bit) != 0 ? -1.0F : 1.0F; };
      stage.world().edit<Transform>(parent)->scale = {sign(1), 1, 1};
      stage.world().edit<Transform>(node)->scale = {1, sign(2), sign(4)};
      // glTF reverses the whole normal of a back face.
      const Vec3 normal = bump * Vec3(sign(1), sign(2), sign(4)) * sign(4);
      const bool hidden = sign(4) < 0 && !double_sided;
      const Vec3 pixel = stage.pixel_at(stage.picture(), {});
      const Vec3 lit = displayed(3.0F * reflected(Vec3(0.5F), 0, 1, normal, to_sun, front));
      if (hidden) {
        EXPECT_LT(pixel.r, 30) << "flips " << flips;  // Only the sun's glow in the sky.
      } else {
        EXPECT_TRUE(near(pixel, lit, tolerance)) << "flips " << flips;
      }
    }
  }
}

}  // namespace
}  // namespace helio::testing
