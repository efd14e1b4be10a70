// Each cooked format, in blocks that are put together here from the specifications.
#include "helio/asset/catalog.hpp"
#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

using Block = std::vector<std::uint8_t>;

/// A texture of this block alone. It is so large that the square shows a smaller mip, and the
/// largest is left black, so the right mip must have been found.
TextureUse tiled(Stage& stage, TextureFormat format, const Block& block) {
  constexpr Extent size{301, 203};
  Block mips(mip_bytes(size, format));
  while (mips.size() < mip_offset(size, mip_count(size), format)) {
    mips.append_range(block);
  }
  return {stage.add_asset(text("tiled{}.png", ++stage.assets_made), asset_type::texture,
                          encode_texture({size, format, std::as_bytes(std::span(mips))}))};
}

Vec3 shown(Stage& stage, const Material& material) {
  const Entity node = stage.add_node("square", {}, Model{stage.add_square(material)});
  const Vec3 pixel = stage.pixel_at(stage.picture(), {});
  stage.scene.destroy(node);
  return pixel;
}

TEST(TextureFormats, EachGivesTheLightThatItsBitsMean) {
  Stage stage;
  const auto expect = [&](TextureFormat format, const Block& block, Vec3 light) {
    const Material material{.base_color_texture = tiled(stage, format, block),
                            .base_color = {0.5F, 0.5F, 0.5F},
                            .unlit = 1};
    EXPECT_TRUE(near(shown(stage, material), displayed(light * 0.5F), tolerance))
        << static_cast<int>(format);
  };
  const auto linear = [](Vec3 codes) {
    return glm::pow((codes / 255.0F + 0.055F) / 1.055F, Vec3(2.4F));
  };
  // Red 31, green 32 and blue 24.
  expect(TextureFormat::Bc1Srgb, {0x18, 0xfc, 0, 0, 0, 0, 0, 0}, linear({255, 130, 198}));
  expect(TextureFormat::Bc4Grey, {102, 0, 0, 0, 0, 0, 0, 0}, Vec3(0.4F));
  // Mode 6, with only the top bit of the first end's red, green and blue.
  const Block grey = {0x40, 0x20, 0, 0x08, 0, 0x02, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  expect(TextureFormat::Bc7Srgb, grey, linear(Vec3(128)));
  expect(TextureFormat::Bc7Linear, grey, Vec3(128) / 255.0F);
  // The mantissas 384, 128 and 256, with the exponent 16.
  expect(TextureFormat::Rgb9e5, {0x80, 0x01, 0x01, 0x84}, {1.5F, 0.5F, 1});
}

TEST(TextureFormats, ATwoChannelNormalGetsItsZ) {
  Stage stage;
  constexpr Vec3 to_light{0.5F, 0.3F, 1};
  stage.add_sun(to_light);
  const Block block = {200, 0, 0, 0, 0, 0, 0, 0, 90, 0, 0, 0, 0, 0, 0, 0};
  const Material material{.normal_texture = tiled(stage, TextureFormat::Bc5Normal, block),
                          .base_color = {0.5F, 0.5F, 0.5F},
                          .metallic = 0};
  const Vec2 across = Vec2(200, 90) / 127.5F - 1.0F;
  const Vec3 normal(across, std::sqrt(1 - glm::dot(across, across)));
  const Vec3 light = 3.0F * reflected(Vec3(0.5F), 0, 1, normal, to_light, {0, 0, 1});
  EXPECT_TRUE(near(shown(stage, material), displayed(light), tolerance));
}

}  // namespace
}  // namespace helio::testing
