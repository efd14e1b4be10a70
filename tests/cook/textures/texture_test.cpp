#include "helio/cook/textures/choose_format.hpp"
#include "helio/cook/textures/mips.hpp"
#include "helio/cook/textures/rgb9e5.hpp"
#include "helio/core/random.hpp"
#include "tests/cook/support/test_models.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

using cooking::TextureUsage;
using Codes = std::vector<std::uint8_t>;

Codes smallest_mip(const Image& image, TextureUsage usage) {
  JobPool jobs(1);
  const Bytes cooked = cooking::build_texture({image}, {.usage = usage}, jobs);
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
  EXPECT_EQ(fault("GIF89a"),
            "assets/a.png: this is not a PNG, JPEG, WebP, TGA, PNM or Radiance HDR image\n");
  EXPECT_EQ(fault(grey_png(1).substr(0, 45)),
            "assets/a.png: the PNG is damaged: it is cut short\n");
}

TEST(CookTexture, AnImageTooLargeForATextureIsHalved) {
  TestProject project;
  project.write("assets/a.pgm", "P5 40000 3 255 " + std::string(120000, 'x'));
  project.must_cook();
  EXPECT_EQ(project.texture("assets/a.pgm").size, (Extent{10000, 1}));
  EXPECT_EQ(as_text(project.texture("assets/a.pgm").pixels.first(4)), "xxx\xff");
}

TEST(CookTexture, HighRangeLightIsAveragedPastWhite) {
  const std::array packed = {cooking::pack_rgb9e5({1000, 0, 0}), cooking::pack_rgb9e5({0, 8, 0})};
  cooking::SourceImage image{{{2, 1}, Codes(8)}, true};
  std::memcpy(image.pixels.data(), packed.data(), 8);
  JobPool jobs(1);
  const Bytes cooked = cooking::build_texture(image, {}, jobs);
  const TextureData texture = must(decode_texture(cooked));
  EXPECT_EQ(texture.format, TextureFormat::Rgb9e5);
  EXPECT_EQ(cooking::unpack_rgb9e5(ByteReader(texture.pixels.last(4)).read<std::uint32_t>()),
            (std::array<float, 3>{500, 4, 0}));
}

/// White, with `alpha(index)`.
Image cutout(std::uint32_t side, const std::function<std::uint64_t(std::size_t)>& alpha) {
  Image image{{side, side}, Codes(std::size_t{4} * side * side, 255)};
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    image.pixels[at + 3] = static_cast<std::uint8_t>(alpha(at / 4));
  }
  return image;
}

Image fence() {
  return cutout(64, [](std::size_t index) { return index % 4 == 0 ? 255 : 0; });
}

double covered_texels(ByteSpan pixels, float cutoff) {
  double count = 0;
  for (std::size_t at = 3; at < pixels.size(); at += 4) {
    count += static_cast<float>(std::to_integer<int>(pixels[at])) / 255 >= cutoff ? 1 : 0;
  }
  return count;
}

TEST(CookTexture, EveryMipCoversTheSameShareToTheNearestTexel) {
  Random random{4};
  JobPool jobs(1);
  const auto share = [](const Image& image, float cutoff) {
    return covered_texels(std::as_bytes(std::span(image.pixels)), cutoff) /
           (image.size.width * image.size.height);
  };
  for (const Image& image : {fence(), cutout(45, [&](std::size_t) { return random.below(256); })}) {
    for (const float cutoff : {0.1F, 0.5F, 0.9F, 1.0F}) {
      std::vector<Image> mips = cooking::make_mips({image}, TextureUsage::Color, jobs);
      cooking::keep_coverage(image, mips, cutoff);
      for (const Image& mip : mips) {
        EXPECT_NEAR(share(mip, cutoff), share(image, cutoff),
                    0.5 / (mip.size.width * mip.size.height));
      }
    }
  }
}

TEST(CookTexture, CoverageIsKeptForAMaskedMaterialOrOnRequest) {
  TestProject project;
  const auto covered_at_8x8 = [&] {
    project.must_cook();
    const TextureData texture = project.texture("assets/a.png");
    return covered_texels(texture.pixels.subspan(mip_offset(texture.size, 3), 256), 0.5F);
  };
  project.write("assets/a.png", png_file(fence()));
  EXPECT_EQ(covered_at_8x8(), 0);
  const std::string sidecar = project.read("assets/a.png.meta");
  project.write("assets/a.png.meta",
                replaced(sidecar, "\"alpha_cutoff\": 0", "\"alpha_cutoff\": 0.5"));
  EXPECT_EQ(covered_at_8x8(), 16);
  project.write("assets/a.png.meta", sidecar);
  project.write("assets/square.bin", square_buffer());
  project.write("assets/m.gltf", square_gltf(R"(, "material": 0)", R"(,
    "images": [{"uri": "a.png"}], "textures": [{"source": 0}], "materials": [
      {"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])"));
  EXPECT_EQ(covered_at_8x8(), 16);
}

/// Each pixel is random, in the bits of `mask` only, with those of `set` set.
cooking::SourceImage speckled(Extent size, std::uint32_t mask, std::uint32_t set = 0xff000000) {
  Random random{7};
  cooking::SourceImage image{{size, Codes(std::size_t{4} * size.width * size.height)}};
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    const auto pixel = static_cast<std::uint32_t>((random.below(UINT32_MAX) & mask) | set);
    std::memcpy(&image.pixels[at], &pixel, 4);
  }
  return image;
}

TextureFormat format_for(const cooking::SourceImage& image,
                         const cooking::TextureOptions& options) {
  return cooking::choose_format(image, image.size, options);
}

TEST(CookTexture, TheFormatFollowsTheUse) {
  using enum TextureFormat;
  using enum cooking::TextureCompression;
  cooking::SourceImage photo = speckled({131, 131}, 0xffffff);
  EXPECT_EQ(format_for(photo, {}), Bc1Srgb);
  EXPECT_EQ(format_for(photo, {.compression = High}), Bc7Srgb);
  EXPECT_EQ(format_for(photo, {.compression = None}), Rgba8Srgb);
  EXPECT_EQ(format_for(photo, {.usage = TextureUsage::Normal}), Bc5Normal);
  EXPECT_EQ(format_for(photo, {.usage = TextureUsage::Data}), Bc7Linear);
  for (std::size_t at = 0; at < photo.pixels.size(); at += 4) {
    photo.pixels[at + 1] = photo.pixels[at + 2] = photo.pixels[at];
  }
  EXPECT_EQ(format_for(photo, {}), Bc1Srgb);
  EXPECT_EQ(format_for(photo, {.usage = TextureUsage::Data}), Bc4Grey);
  photo.pixels.back() = 254;
  EXPECT_EQ(format_for(photo, {}), Bc7Srgb);
  EXPECT_EQ(format_for(photo, {.usage = TextureUsage::Data}), Bc7Linear);
}

TEST(CookTexture, SmallImagesPixelArtAndPalettesAreSpared) {
  using enum TextureFormat;
  EXPECT_EQ(format_for(speckled({128, 128}, 0xffffff), {}), Rgba8Srgb);
  const cooking::SourceImage pixel_art = speckled({256, 256}, 0xc0e0e0);
  EXPECT_EQ(format_for(pixel_art, {}), Rgba8Srgb);
  EXPECT_EQ(format_for(pixel_art, {.compression = cooking::TextureCompression::Compact}), Bc1Srgb);
  cooking::SourceImage gradients{{{1024, 512}}};
  for (const cooking::SourceImage swatches = speckled({16, 512}, 0xffffff);
       const auto swatch : swatches.pixels | std::views::chunk(4)) {
    for (int x = 0; x < 64; ++x) {
      gradients.pixels.insert(gradients.pixels.end(), swatch.begin(), swatch.end());
    }
  }
  EXPECT_EQ(format_for(gradients, {}), Bc7Srgb);
}

TEST(CookTexture, ASidecarWithOnlyTheFirstSettingsStillCooks) {
  TestProject project;
  project.write("assets/a.png", png_file(speckled({300, 270}, 0xffffff)));
  project.write("assets/a.png.meta", R"({"format": "helio.meta", "version": 1,
    "guid": "5b0c2f7e91d4a368", "settings": {"usage": "normal", "max_size": 256}})");
  project.must_cook();
  EXPECT_EQ(project.texture("assets/a.png").size, (Extent{150, 135}));
  EXPECT_EQ(project.texture("assets/a.png").format, TextureFormat::Bc5Normal);
}

}  // namespace
}  // namespace helio::testing
