#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

struct Overlays : ::testing::Test, Stage {
  Overlays()
      : Stage({.size = {64, 64},
               .every_frame = false,
               .overlay = [this](Extent /*size*/) -> const Overlay& { return overlay; }}) {}

  void add(OverlayQuad quad) {
    quad.clip = quad.clip.empty() ? Area{{0, 0}, {64, 64}} : quad.clip;
    overlay.quads.push_back(quad);
  }

  Overlay overlay;
};

TEST_F(Overlays, AShapeHasItsCornersBorderAndClipAndBlendsInSrgb) {
  add({.area = {{0, 0}, {40, 40}},
       .color = {0.2159F, 0, 0},
       .border_color = {0, 1, 0},
       .radius = 12,
       .border = 3});
  add({.area = {{0, 16}, {64, 24}}, .clip = {{20, 0}, {50, 64}}, .color = {0, 0, 1, 0.5F}});
  const Image image = picture();
  EXPECT_TRUE(near(pixel(image, 1, 1), Vec3(0), tolerance));
  EXPECT_TRUE(near(pixel(image, 20, 2), {0, 255, 0}, tolerance));
  EXPECT_TRUE(near(pixel(image, 20, 3), {128, 0, 0}, tolerance));
  EXPECT_TRUE(near(pixel(image, 19, 20), {128, 0, 0}, tolerance));
  EXPECT_TRUE(near(pixel(image, 20, 20), {64, 0, 127.5F}, tolerance));
  EXPECT_TRUE(near(pixel(image, 50, 20), Vec3(0), tolerance));
}

TEST_F(Overlays, AGlyphIsCopiedByteForByteAlsoOnceTheStoreHasGrownOrBeenEmptied) {
  const auto shows = [&](std::uint8_t first) {
    const auto start = static_cast<std::uint32_t>(overlay.coverage.size());
    for (int at = 0; at < 6; ++at) {
      overlay.coverage.push_back(static_cast<std::byte>(first + 20 * at));
    }
    overlay.quads.clear();
    add({.area = {{10, 20}, {13, 22}}, .kind = QuadKind::Glyph, .source = start});
    const Image image = picture();
    for (int at = 0; at < 6; ++at) {
      EXPECT_NEAR(pixel(image, 10 + at % 3, 20 + at / 3).x, first + 20 * at, 1) << at;
    }
  };
  shows(10);
  overlay.coverage.resize(9001);
  shows(50);
  overlay.coverage.clear();
  ++overlay.coverage_edition;
  shows(90);
}

TEST_F(Overlays, AnImageShowsItsPartOfItsTextureInTheColoursOfTheFile) {
  overlay.textures = {
      add_texture({{200, 100, 50, 255}, {200, 100, 50, 255}, {0, 0, 200, 128}, {0, 0, 200, 128}},
                  TextureFormat::Rgba8Srgb)};
  add({.area = {{0, 0}, {16, 16}}, .texels = {{0, 0}, {0.5F, 1}}, .kind = QuadKind::Image});
  add({.area = {{16, 0}, {32, 16}}, .texels = {{0.5F, 0}, {1, 1}}, .kind = QuadKind::Image});
  const Image image = picture();
  EXPECT_TRUE(near(pixel(image, 8, 8), {200, 100, 50}, tolerance));
  EXPECT_TRUE(near(pixel(image, 24, 8), {0, 0, 100}, tolerance));
}

}  // namespace
}  // namespace helio::testing
