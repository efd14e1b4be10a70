#include "helio/cook/textures/build_texture.hpp"
#include "helio/core/random.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

using cooking::TextureUsage;
using Codes = std::vector<std::uint8_t>;

Codes smallest_mip(const Image& image, TextureUsage usage) {
  JobPool jobs(1);
  const Bytes cooked = cooking::build_texture(image, {.usage = usage}, jobs);
  const std::string_view last = as_text(must(decode_texture(cooked)).pixels.last(4));
  return {last.begin(), last.end()};
}

TEST(CookTexture, ColourIsAveragedAsLightAndDataAsNumbers) {
  const Image black_and_white{{2, 1}, {0, 0, 0, 255, 255, 255, 255, 255}};
  EXPECT_EQ(smallest_mip(black_and_white, TextureUsage::Color), (Codes{188, 188, 188, 255}));
  EXPECT_EQ(smallest_mip(black_and_white, TextureUsage::Data), (Codes{128, 128, 128, 255}));
}

TEST(CookTexture, AFlatColourKeepsItsCodes) {
  for (int code = 0; code < 256; ++code) {
    const auto level = static_cast<std::uint8_t>(code);
    EXPECT_EQ(smallest_mip({{5, 3}, Codes(60, level)}, TextureUsage::Color), Codes(4, level));
  }
}

TEST(CookTexture, ClearTexelsDoNotTintTheirNeighbours) {
  const Codes mip = smallest_mip({{1, 2}, {255, 0, 0, 254, 0, 255, 0, 0}}, TextureUsage::Color);
  EXPECT_EQ(mip[0], 255);
  EXPECT_LE(mip[1], 1);
  EXPECT_EQ(mip[3], 127);
}

TEST(CookTexture, NormalsStayUnitLength) {
  // Along +X and along +Z; half way is 0.707 of each, which is the code 218.
  EXPECT_EQ(smallest_mip({{2, 1}, {255, 128, 128, 255, 128, 128, 255, 255}}, TextureUsage::Normal),
            (Codes{218, 128, 218, 255}));
}

TEST(CookTexture, TheSmallestMipOfAnySizeIsTheMean) {
  Random random{3};
  for (int round = 0; round < 40; ++round) {
    const auto side = [&] { return static_cast<std::uint32_t>(1 + random.below(21)); };
    Image image{{side(), side()}};
    const std::size_t count = std::size_t{image.size.width} * image.size.height;
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
      image.pixels.insert(image.pixels.end(), 4, static_cast<std::uint8_t>(random.below(256)));
      sum += image.pixels.back();
    }
    EXPECT_NEAR(smallest_mip(image, TextureUsage::Data)[0], sum / static_cast<double>(count), 0.51);
  }
}

TEST(CookTexture, ItKeepsItsPixelsAndFollowsItsSettings) {
  TestProject project;
  Image image{{8, 2}};
  for (std::uint8_t code = 0; code < 64; ++code) {
    image.pixels.push_back(code);
  }
  project.write("assets/a.PNG", png_file(image));
  project.must_cook();
  EXPECT_EQ(as_text(project.texture("assets/a.PNG").pixels.first(64)),
            as_text(std::as_bytes(std::span(image.pixels))));
  const std::string sidecar = project.read("assets/a.PNG.meta");
  project.write("assets/a.PNG.meta", replaced(replaced(sidecar, "16384", "5"), "auto", "data"));
  project.must_cook();
  EXPECT_EQ(project.texture("assets/a.PNG").size, (Extent{4, 1}));
  EXPECT_EQ(project.texture("assets/a.PNG").format, TextureFormat::Rgba8Linear);
}

TEST(CookTexture, ABadImageNamesTheCause) {
  TestProject project;
  const auto fault = [&](std::string_view file) { return project.fault_of("assets/a.png", file); };
  EXPECT_EQ(fault(""), "assets/a.png: the image is empty\n");
  EXPECT_EQ(fault("GIF89a"), "assets/a.png: this is neither a PNG nor a JPEG\n");
  EXPECT_EQ(fault(grey_png(1).substr(0, 45)),
            "assets/a.png: the PNG is damaged: it is cut short\n");
  EXPECT_TRUE(contains(fault(png_file({{16385, 1}, Codes(4 * 16385)})), "is 16385×1"));
}

}  // namespace
}  // namespace helio::testing
