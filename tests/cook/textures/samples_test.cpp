// Other people's files, against results that were worked out without helio.
#include "helio/cook/textures/decode_image.hpp"
#include "helio/platform/png.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

TEST(CookSamples, PngSuiteDecodesToItsCheckImages) {
  HELIO_NEED_SAMPLES(samples);
  const Path suite = samples / "images/pngsuite";
  const Paths names = must(list_files(suite / "primary"));
  EXPECT_FALSE(names.empty());
  for (const std::string& name : names) {
    const Image image = must(cooking::decode_image(must(read_file(suite / "primary" / name))));
    EXPECT_TRUE(image.pixels == must(load_png(suite / "primary_check" / name)).pixels) << name;
  }
}

TEST(CookSamples, AJpegIsCloseToItsOriginal) {
  HELIO_NEED_SAMPLES(samples);
  const Image image =
      must(cooking::decode_image(must(read_file(samples / "images/ijg/testorig.jpg"))));
  ASSERT_EQ(image.size, (Extent{227, 149}));
  const Bytes ppm = must(read_file(samples / "images/ijg/testorig.ppm"));
  const ByteSpan original = std::span(ppm).last(image.pixels.size() / 4 * 3);
  std::size_t error = 0;
  for (std::size_t i = 0; i < original.size(); ++i) {
    error += std::abs(image.pixels[i / 3 * 4 + i % 3] - std::to_integer<int>(original[i]));
  }
  EXPECT_LT(error, 3 * original.size());
}

TEST(CookSamples, EveryImageCooks) {
  HELIO_NEED_SAMPLES(samples);
  TestProject project;
  copy_assets(samples / "images", project / "assets");
  const Paths files = must(list_files(samples / "images"));
  const auto is_image = [](const std::string& name) {
    return !name.ends_with("LICENSE") && !name.contains("README");
  };
  EXPECT_EQ(project.must_cook(2).size(), std::ranges::count_if(files, is_image));
}

TEST(CookSamples, LosslessFormatsAgreeWithTheirPngTwins) {
  HELIO_NEED_SAMPLES(samples);
  const auto pixels = [&](std::string_view name) {
    return must(cooking::decode_image(must(read_file(samples / "images" / name)))).pixels;
  };
  EXPECT_TRUE(pixels("webp/tux.lossless.webp") == pixels("webp/tux.png"));
  EXPECT_TRUE(pixels("webp/yellow_rose.lossless.webp") == pixels("webp/yellow_rose.png"));
  EXPECT_TRUE(pixels("ppm/basi2c16.ppm") == pixels("pngsuite/16bit/basi2c16.png"));
}

}  // namespace
}  // namespace helio::testing
