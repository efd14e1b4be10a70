// Files that are put together here, byte by byte from their specifications or by their libraries.
#include <sys/resource.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include "helio/cook/importer.hpp"
#include "helio/cook/textures/decode_image.hpp"
#include "helio/cook/textures/rgb9e5.hpp"
#include "helio/core/random.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

using Pixels = std::vector<std::uint8_t>;
using Lights = std::vector<float>;

std::string raw(std::initializer_list<int> bytes) {
  return {bytes.begin(), bytes.end()};
}

Pixels pixels_of(std::string_view file) {
  return must(cooking::decode_image(as_bytes(file))).pixels;
}

std::string refusal_of(std::string_view file) {
  return error_of(cooking::decode_image(as_bytes(file)));
}

Pixels greys(std::initializer_list<std::uint8_t> levels) {
  Pixels pixels;
  for (const std::uint8_t level : levels) {
    pixels.insert(pixels.end(), {level, level, level, 255});
  }
  return pixels;
}

/// With an id of two bytes. `map` is the five bytes that describe the colour map.
std::string tga_file(int type, int width, int height, int bits, int descriptor,
                     const std::string& data, const std::string& map = {}) {
  return raw({2, map.empty() ? 0 : 1, type}) + (map.empty() ? std::string(5, 0) : map) +
         raw({0, 0, 0, 0, width, width >> 8, height, height >> 8, bits, descriptor}) + "id" + data;
}

std::string with_attribute_type(const std::string& tga, int type) {
  return tga + raw({0xef, 1}) + std::string(492, 0) +
         raw({type, static_cast<int>(tga.size()), 0, 0, 0, 0, 0, 0, 0}) + "TRUEVISION-XFILE." +
         '\0';
}

TEST(DecodeTga, EachCornerCanComeFirst) {
  const auto from = [](int descriptor) {
    return pixels_of(tga_file(3, 2, 2, 8, descriptor, raw({1, 2, 3, 4})));
  };
  EXPECT_EQ(from(0x00), greys({3, 4, 1, 2}));
  EXPECT_EQ(from(0x10), greys({4, 3, 2, 1}));
  EXPECT_EQ(from(0x20), greys({1, 2, 3, 4}));
  EXPECT_EQ(from(0x30), greys({2, 1, 4, 3}));
}

TEST(DecodeTga, EachDepthGivesItsColours) {
  EXPECT_EQ(pixels_of(tga_file(2, 1, 1, 24, 0, raw({1, 2, 3}))), (Pixels{3, 2, 1, 255}));
  EXPECT_EQ(pixels_of(tga_file(2, 1, 1, 32, 8, raw({1, 2, 3, 4}))), (Pixels{3, 2, 1, 4}));
  EXPECT_EQ(pixels_of(tga_file(3, 1, 1, 16, 8, raw({7, 9}))), (Pixels{7, 7, 7, 9}));
  const std::string red_and_half_green = raw({0x00, 0xfc, 0x00, 0x02});
  const Pixels opaque = {255, 0, 0, 255, 0, 132, 0, 255};
  EXPECT_EQ(pixels_of(tga_file(2, 2, 1, 15, 0, red_and_half_green)), opaque);
  EXPECT_EQ(pixels_of(tga_file(2, 2, 1, 16, 0, red_and_half_green)), opaque);
  EXPECT_EQ(pixels_of(tga_file(2, 2, 1, 16, 1, red_and_half_green)).back(), 0);
}

TEST(DecodeTga, PacketsRunOnAcrossRows) {
  EXPECT_EQ(pixels_of(tga_file(11, 2, 3, 8, 0x20, raw({0x82, 5, 0x01, 6, 7, 0x80, 8}))),
            greys({5, 5, 5, 6, 7, 8}));
  EXPECT_EQ(pixels_of(tga_file(10, 2, 1, 24, 0, raw({0x81, 9, 9, 9}))), greys({9, 9}));
}

TEST(DecodeTga, AColourMapMayStartAtAnyIndex) {
  const std::string map = raw({5, 0, 2, 0, 24});
  const std::string entries = raw({1, 1, 1, 2, 2, 2});
  EXPECT_EQ(pixels_of(tga_file(1, 2, 1, 8, 0, entries + raw({6, 5}), map)), greys({2, 1}));
  EXPECT_EQ(pixels_of(tga_file(9, 2, 1, 16, 0, entries + raw({0x81, 6, 0}), map)), greys({2, 2}));
  EXPECT_EQ(pixels_of(tga_file(2, 1, 1, 24, 0, entries + raw({3, 3, 3}), map)), greys({3}));
  EXPECT_EQ(refusal_of(tga_file(1, 1, 1, 8, 0, entries + raw({7}), map)),
            "the TGA is damaged: colour 7 is not in its colour map");
}

TEST(DecodeTga, AlphaIsTakenAsPaintProgramsMeanIt) {
  const auto file = [](int alpha, int attribute_bits) {
    return tga_file(2, 1, 1, 32, attribute_bits, raw({20, 20, 20, alpha}));
  };
  EXPECT_EQ(pixels_of(file(51, 0)).back(), 51);
  EXPECT_EQ(pixels_of(file(0, 0)).back(), 255);
  EXPECT_EQ(pixels_of(file(0, 8)).back(), 255);
  EXPECT_EQ(pixels_of(with_attribute_type(file(51, 0), 1)).back(), 255);
  EXPECT_EQ(pixels_of(with_attribute_type(file(0, 8), 3)).back(), 0);
  EXPECT_EQ(pixels_of(with_attribute_type(file(51, 8), 4)), (Pixels{100, 100, 100, 51}));
}

TEST(DecodePnm, TextAndBytesAreScaledByTheLargestValue) {
  EXPECT_EQ(pixels_of("P2 3 1 15 0 5 15"), greys({0, 85, 255}));
  EXPECT_EQ(pixels_of("P3\n1 1\n1000\n1000 200 0\n"), (Pixels{255, 51, 0, 255}));
  EXPECT_EQ(pixels_of("P5 2 1 255\n\n#"), greys({'\n', '#'}));
  EXPECT_EQ(pixels_of("P6 1 1 65535\n" + raw({255, 255, 0x33, 0x33, 0, 100})),
            (Pixels{255, 51, 0, 255}));
}

TEST(DecodePnm, CommentsAndWindowsTextChangeNothing) {
  EXPECT_EQ(pixels_of("\xef\xbb\xbfP2\r\n# a\r\n#b\r\n2#c\r\n1\r\n255\r\n7 # d\r\n8"),
            greys({7, 8}));
  EXPECT_EQ(pixels_of("P5\r\n2 1\r\n255\r\nab"), greys({'a', 'b'}));
  EXPECT_EQ(pixels_of("P5 2 1 255\r\nb"), greys({'\n', 'b'}));
  EXPECT_EQ(pixels_of("P5 1 1 255# a\nb"), greys({'b'}));
}

TEST(DecodePnm, AFaultIsNamed) {
  EXPECT_TRUE(contains(refusal_of("P2 1 1 9 10"), "pixel 0 has the value 10"));
  EXPECT_TRUE(contains(refusal_of("P2 1 -1 9 1"), "its height is not a number"));
  EXPECT_TRUE(contains(refusal_of("P2 99999999999 1 9 1"), "its width is too large"));
  EXPECT_TRUE(contains(refusal_of("P5 1 1 0 a"), "its largest value is 0"));
  EXPECT_TRUE(contains(refusal_of("P4 1 1 a"), "this is a PBM"));
}

std::string hdr_file(std::string_view axes, const std::string& data, std::string_view more = {}) {
  return text("#?RADIANCE\n# note\nFORMAT=32-bit_rle_rgbe\n{}\n{}\n", more, axes) + data;
}

/// By the definition of RGB9E5 in Vulkan's specification.
Lights reds_of(const std::string& file) {
  const Pixels pixels = pixels_of(file);
  Lights reds;
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    reds.push_back(std::ldexp(static_cast<float>(pixels[at] + (pixels[at + 1] & 1) * 256),
                              (pixels[at + 3] >> 3) - 24));
  }
  return reds;
}

std::string red_pixels(std::initializer_list<int> levels) {
  std::string data;
  for (const int level : levels) {
    data += raw({level, 0, 0, 136});
  }
  return data;
}

TEST(DecodeHdr, AllEightOrientationsGiveOnePicture) {
  const auto expect = [](std::string_view axes, std::initializer_list<int> stored) {
    const std::string file = hdr_file(axes, red_pixels(stored));
    EXPECT_EQ(must(cooking::read_image_header(as_bytes(file))).size, (Extent{3, 2})) << axes;
    EXPECT_EQ(reds_of(file), (Lights{1, 2, 3, 4, 5, 6})) << axes;
  };
  expect("-Y 2 +X 3", {1, 2, 3, 4, 5, 6});
  expect("-Y 2 -X 3", {3, 2, 1, 6, 5, 4});
  expect("+Y 2 +X 3", {4, 5, 6, 1, 2, 3});
  expect("+Y 2 -X 3", {6, 5, 4, 3, 2, 1});
  expect("+X 3 -Y 2", {1, 4, 2, 5, 3, 6});
  expect("+X 3 +Y 2", {4, 1, 5, 2, 6, 3});
  expect("-X 3 -Y 2", {3, 6, 2, 5, 1, 4});
  expect("-X 3 +Y 2", {6, 3, 5, 2, 4, 1});
}

std::string component_runs() {
  return hdr_file("-Y 1 +X 8", raw({2, 2, 0, 8, 133, 9, 3, 1, 2, 3, 136, 0, 136, 0, 136, 135}));
}

TEST(DecodeHdr, BothKindsOfRunExpand) {
  EXPECT_EQ(reds_of(component_runs()), (Lights{4.5, 4.5, 4.5, 4.5, 4.5, 0.5, 1, 1.5}));
  const std::string old_runs = red_pixels({7}) + raw({1, 1, 1, 2, 1, 1, 1, 1});
  EXPECT_EQ(reds_of(hdr_file("-Y 1 +X 259", old_runs)), Lights(259, 7));
  EXPECT_TRUE(contains(refusal_of(hdr_file("-Y 1 +X 258", old_runs)), "a run goes past the end"));
}

TEST(DecodeHdr, ExposuresAreUndoneAndXyzIsRefused) {
  const auto file = [](std::string_view more) {
    return hdr_file("-Y 1 +X 1", red_pixels({200}), more);
  };
  EXPECT_EQ(reds_of(file("EXPOSURE=2\r\nEXPOSURE=  4.0e0\n")), Lights{25});
  EXPECT_EQ(reds_of(file("EXPOSURE=0\n")), Lights{200});
  EXPECT_EQ(reds_of(file("EXPOSURE=0.001\n")), Lights{65408});
  EXPECT_TRUE(contains(refusal_of(replaced(file(""), "rgbe", "xyze")), "XYZ"));
}

TEST(DecodeHdr, SharedExponentsKeepNineBitsOfTheBrightestChannel) {
  Random random{5};
  for (int round = 0; round < 5000; ++round) {
    const float red = std::ldexp(static_cast<float>(4096 + random.below(4096)),
                                 static_cast<int>(random.below(28)) - 26);
    const auto back = cooking::unpack_rgb9e5(cooking::pack_rgb9e5({red, 0, red / 3}));
    ASSERT_NEAR(back[0], red, red / 512);
    ASSERT_EQ(back[1], 0);
    ASSERT_NEAR(back[2], red / 3, red / 511);
  }
}

/// 16×16, of one colour, which is CMYK if `space` has four channels.
std::string jpeg_file(const Pixels& color, int space, bool progressive = false) {
  Pixels pixels;
  for (int i = 0; i < 256; ++i) {
    pixels.append_range(color);
  }
  void* const jpeg = tj3Init(TJINIT_COMPRESS);
  tj3Set(jpeg, TJPARAM_QUALITY, 100);
  tj3Set(jpeg, TJPARAM_SUBSAMP, TJSAMP_444);
  tj3Set(jpeg, TJPARAM_COLORSPACE, space);
  tj3Set(jpeg, TJPARAM_PROGRESSIVE, progressive ? 1 : 0);
  unsigned char* bytes = nullptr;
  std::size_t size = 0;
  tj3Compress8(jpeg, pixels.data(), 16, 0, 16, color.size() == 4 ? TJPF_CMYK : TJPF_RGB, &bytes,
               &size);
  std::string file(bytes, bytes + size);
  tj3Free(bytes);
  tj3Destroy(jpeg);
  return file;
}

TEST(DecodeJpeg, InksBecomeTheLightThatTheyLetThrough) {
  for (const int space : {TJCS_CMYK, TJCS_YCCK}) {
    const Pixels pixels = pixels_of(jpeg_file({250, 100, 0, 204}, space));
    EXPECT_TRUE(near(Vec3(pixels[0], pixels[1], pixels[2]), {200, 80, 0}, 2));
    EXPECT_EQ(pixels[3], 255);
  }
}

TEST(DecodeJpeg, PaddingBetweenMarkersIsPassedOverButHidesNoCut) {
  const std::string clean = jpeg_file({200, 100, 50}, TJCS_YCbCr);
  const std::string padded = replaced(clean, "\xff\xdb", raw({0, 0, 0xff, 0xdb}));
  EXPECT_EQ(pixels_of(padded), pixels_of(clean));
  EXPECT_TRUE(contains(refusal_of(padded.substr(0, padded.size() - 6)), "the JPEG is damaged"));
}

TEST(DecodeJpeg, OnlyTheEndMarkerMayBeMissing) {
  for (const bool progressive : {false, true}) {
    const std::string file = jpeg_file({200, 100, 50}, TJCS_YCbCr, progressive);
    EXPECT_EQ(pixels_of(file.substr(0, file.size() - 1)), pixels_of(file));
    EXPECT_EQ(pixels_of(file.substr(0, file.size() - 2)), pixels_of(file));
    for (std::size_t size = 0; size < file.size() - 2; ++size) {
      EXPECT_NE(refusal_of(file.substr(0, size)), "(no error)") << size;
    }
  }
}

TEST(DecodeJpeg, AJfifFileIsATexture) {
  TestProject project;
  project.write("assets/a.jfif", jpeg_file({200, 100, 50}, TJCS_YCbCr));
  project.must_cook();
  EXPECT_EQ(project.record("assets/a.jfif").type, asset_type::texture);
}

std::string webp_file(const Pixels& row) {
  std::uint8_t* bytes = nullptr;
  const auto width = static_cast<int>(row.size() / 4);
  const std::size_t size = WebPEncodeLosslessRGBA(row.data(), width, 1, 4 * width, &bytes);
  std::string file(bytes, bytes + size);
  WebPFree(bytes);
  return file;
}

TEST(DecodeWebp, AlphaIsKeptAndAnAnimationIsRefused) {
  const Pixels row = {1, 2, 3, 4, 250, 100, 50, 255, 9, 8, 7, 128};
  EXPECT_EQ(pixels_of(webp_file(row)), row);
  const std::string animation =
      "RIFF" + raw({22, 0, 0, 0}) + "WEBPVP8X" + raw({10, 0, 0, 0, 2}) + std::string(9, 0);
  EXPECT_TRUE(contains(refusal_of(animation), "the WebP is an animation"));
}

TEST(DecodeWebp, AFalseSizeTakesNoMemoryForItsPixels) {
  const auto peak_megabytes = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
  };
  std::string file = webp_file(greys({1, 200, 3, 90, 17, 250, 8, 77}));
  file.replace(21, 4, raw({0xfe, 0xbf, 0xff, 0x0f}));
  ASSERT_EQ(must(cooking::read_image_header(as_bytes(file))).size, (Extent{16383, 16383}));
  const auto before = peak_megabytes();
  EXPECT_TRUE(contains(refusal_of(file), "the WebP is damaged"));
  EXPECT_LT(peak_megabytes() - before, 700);  // Of 1024, with room for a sanitizer's shadow.
}

std::vector<std::string> one_of_each() {
  return {grey_png(9),
          jpeg_file({1, 2, 3}, TJCS_YCbCr),
          webp_file(greys({1, 2, 3})),
          tga_file(9, 2, 1, 8, 0, raw({1, 1, 1, 0x81, 0}), raw({0, 0, 1, 0, 24})),
          "P6 1 2 255 abcdef",
          component_runs()};
}

TEST(DecodeImage, ACutOrDamagedFileIsRefusedOrReadButNeverOverrun) {
  Random random{8};
  for (const std::string& file : one_of_each()) {
    // The last bytes of a PNG, a WebP and a JPEG hold no pixels.
    const std::size_t spare = file.starts_with("\x89")   ? 21
                              : file.starts_with("RIFF") ? 8
                              : file.starts_with("\xff") ? 2
                                                         : 0;
    for (std::size_t size = 0; size < file.size() - spare; ++size) {
      EXPECT_NE(refusal_of(file.substr(0, size)), "(no error)") << size << " of " << file;
    }
    for (int round = 0; round < 200; ++round) {
      std::string damaged = file;
      damaged[random.below(file.size())] = static_cast<char>(random.below(256));
      if (const auto image = cooking::decode_image(as_bytes(damaged))) {
        EXPECT_EQ(image->pixels.size(), 4 * image->size.width * image->size.height);
      }
    }
  }
}

TEST(DecodeImage, AHeaderCannotAskForMoreThanTheLimitsOrItsFileHolds) {
  const auto header_error = [](const std::string& file) {
    return error_of(cooking::read_image_header(as_bytes(file)));
  };
  EXPECT_TRUE(contains(header_error("P5 0 1 255 "), "each side must be from 1 to 1000000"));
  EXPECT_TRUE(contains(header_error(hdr_file("-Y 1 +X 1000001", "")), "each side must be"));
  EXPECT_TRUE(contains(header_error(tga_file(10, 65535, 65535, 24, 0, "")), "over the limit"));
  EXPECT_TRUE(contains(header_error("P6 9000 9000 255 abc"), "cannot hold 9000×9000 pixels"));
}

TEST(DecodeImage, InspectTellsTheFormatByContent) {
  std::string formats;
  for (const std::string& file : one_of_each()) {
    const Value facts = must(cooking::texture_importer().inspect({"x.png", as_bytes(file)}));
    formats += text("{} {}×{}, ", *facts.find("format")->as<std::string>(),
                    *facts.find("width")->integer(), *facts.find("height")->integer());
  }
  EXPECT_EQ(formats, "png 2×2, jpeg 16×16, webp 3×1, tga 2×1, pnm 1×2, hdr 8×1, ");
  const std::string clear = tga_file(3, 1, 1, 16, 8, raw({7, 9}));
  const Value facts = must(cooking::texture_importer().inspect({"x.tga", as_bytes(clear)}));
  EXPECT_EQ(*facts.find("channels"), Value(2));
  EXPECT_EQ(*facts.find("has_alpha"), Value(true));
}

}  // namespace
}  // namespace helio::testing
