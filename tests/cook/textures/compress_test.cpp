// Blocks are decoded by the Vulkan driver.
#include "helio/cook/textures/compress.hpp"

#include "helio/cook/textures/decode_image.hpp"
#include "helio/core/hash.hpp"
#include "helio/core/random.hpp"
#include "tests/cook/textures/driver/driver_decoder.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

using enum TextureFormat;
using Rgba = std::array<int, 4>;

Image painted(Extent size, const std::function<Rgba(int x, int y)>& paint) {
  Image image{size};
  for (std::uint32_t at = 0; at < size.width * size.height; ++at) {
    for (const int code :
         paint(static_cast<int>(at % size.width), static_cast<int>(at / size.width))) {
      image.pixels.push_back(static_cast<std::uint8_t>(code));
    }
  }
  return image;
}

Rgba any_color(Random& random) {
  const auto code = [&] { return static_cast<int>(random.below(256)); };
  return {code(), code(), code(), code()};
}

Bytes compressed(const Image& image, TextureFormat format, unsigned threads = 1) {
  JobPool jobs(threads);
  Bytes blocks(mip_bytes(image.size, format));
  cooking::compress(image, format, blocks, jobs);
  return blocks;
}

struct Judge : KeptLog {
  Image round_trip(const Image& image, TextureFormat format) {
    return must(driver.decode(compressed(image, format), image.size, format));
  }

  /// The largest difference in channels `first` to `last`.
  int worst(const Image& image, TextureFormat format, std::size_t first, std::size_t last) {
    const Image decoded = round_trip(image, format);
    int largest = 0;
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
      if (at % 4 >= first && at % 4 <= last) {
        largest = std::max(largest, std::abs(image.pixels[at] - decoded.pixels[at]));
      }
    }
    return largest;
  }

  DriverDecoder driver = must(DriverDecoder::create(log));
};

TEST(Compress, AFlatBlockIsAsExactAsItsFormatAllows) {
  Judge judge;
  const Image flats = painted({1024, 8}, [](int x, int y) {
    return Rgba{x / 4, x / 4 * 7, x / 4 * 29 + 3, y < 4 ? 255 : x / 4 * 3};
  });
  EXPECT_EQ(judge.worst(flats, Bc7Linear, 0, 3), 0);
  EXPECT_EQ(judge.worst(flats, Bc4Grey, 0, 0), 0);
  // Half of a third of a 5-bit step, and 1 for the driver's own rounding.
  EXPECT_LE(judge.worst(flats, Bc1Srgb, 0, 2), 2);
}

TEST(Compress, EveryTexelOfAnySizeLandsInItsPlace) {
  Judge judge;
  Random random{1};
  for (const Extent size : {Extent{1, 1}, {2, 7}, {5, 3}, {31, 4}, {33, 9}, {70, 1}}) {
    const Image image = painted(size, [&](int /*x*/, int /*y*/) {
      const int level = 255 * static_cast<int>(random.below(2));
      return Rgba{level, 255 - level, level, 255};
    });
    EXPECT_EQ(judge.worst(image, Bc1Srgb, 0, 3), 0);
    EXPECT_EQ(judge.worst(image, Bc4Grey, 0, 0), 0);
    EXPECT_LE(judge.worst(image, Bc7Srgb, 0, 3), 1);
  }
}

TEST(Compress, Bc4IsWithinHalfAStepOnAverage) {
  Judge judge;
  Random random{2};
  const Image noise = painted({64, 64}, [&](int /*x*/, int /*y*/) { return any_color(random); });
  // Eight even steps over the whole range would leave an error of 255 / 7 / √12.
  EXPECT_GT(psnr(noise, judge.round_trip(noise, Bc4Grey), 1), 20 * std::log10(7 * std::sqrt(12.0)));
}

TEST(Compress, Bc5KeepsTheDirectionsOfNormalsOfAnyLength) {
  Judge judge;
  const auto normal = [](int x, int y) { return glm::normalize(Vec3(x - 32, y - 32, 64)); };
  const auto of_length = [&](float length) {
    return painted({64, 64}, [&](int x, int y) {
      const glm::ivec3 codes(normal(x, y) * length * 127.5F + 128.0F);
      return Rgba{codes.x, codes.y, codes.z, 255};
    });
  };
  EXPECT_GT(psnr(of_length(1), judge.round_trip(of_length(0.8F), Bc5Normal), 2), 48);
}

// A partition or an anchor that differed from the specification's would scramble its block.
TEST(Compress, Bc7SplitsABlockInEveryWayThatItCan) {
  Judge judge;
  // The driver shows each partition, from mode 1 blocks whose second subset is white.
  std::vector<std::array<std::uint64_t, 2>> masks(64);
  for (std::uint64_t partition = 0; partition < 64; ++partition) {
    masks[partition][0] = 2 | partition << 2 | std::uint64_t{0xfff} << 20;
  }
  const Image shown = must(judge.driver.decode(std::as_bytes(std::span(masks)), {256, 4}, Bc7Srgb));
  Random random{3};
  for (const int alpha : {255, 130}) {
    std::map<std::array<int, 3>, std::size_t> painted_in_subset;
    const Image image = painted({256, 64}, [&](int x, int y) {
      const int subset = shown.pixels[4 * (y % 4 * 256 + x)];
      // Each subset has both its ends, and four even steps.
      const std::size_t before = painted_in_subset[{x / 4, y / 4, subset}]++;
      const int step =
          85 * static_cast<int>(before < 2 ? (before + y / 4) % 2 * 3 : random.below(4));
      return subset == 0 ? Rgba{step, 0, 250, alpha} : Rgba{120, step, 4, 255};
    });
    EXPECT_LE(judge.worst(image, Bc7Srgb, 0, 3), 6);
  }
}

TEST(Compress, Bc7KeepsAChannelThatVariesByItself) {
  Judge judge;
  Random random{4};
  for (std::size_t apart = 0; apart < 4; ++apart) {
    for (const auto [steps, steps_apart] : {std::array{3, 3}, {3, 7}, {7, 3}}) {
      const Image image = painted({32, 32}, [&](int x, int y) {
        const int level = static_cast<int>(random.below(steps + 1)) * 255 / steps;
        Rgba color = {level, level, level, 255};
        color[apart] = (x + 4 * y) % (steps_apart + 1) * 255 / steps_apart;
        return color;
      });
      EXPECT_GT(psnr(image, judge.round_trip(image, Bc7Linear), 4), 38) << apart << ", " << steps;
    }
  }
}

TEST(Compress, Bc7LeavesOpaqueBlocksOpaqueAndClearOnesClear) {
  Judge judge;
  Random random{5};
  const Image image = painted({64, 64}, [&](int x, int y) {
    const Rgba color = y < 32 ? any_color(random) : Rgba{2 * x, 2 * y, x + y};
    return Rgba{color[0], color[1], color[2], x / 4 % 2 * 255};
  });
  EXPECT_EQ(judge.worst(image, Bc7Srgb, 3, 3), 0);
}

TEST(Compress, TheBytesAreTheSameOnAnyMachineAndThreads) {
  Random random{6};
  const Image image = painted({130, 260}, [&](int x, int y) {
    const Rgba noise = any_color(random);
    return Rgba{x + noise[0] / 9, y + noise[1] / 17, x * y / 99, y < 99 ? 255 : noise[3] / 3};
  });
  Bytes all;
  for (const TextureFormat format : {Bc1Srgb, Bc4Grey, Bc5Normal, Bc7Srgb}) {
    const Bytes blocks = compressed(image, format);
    EXPECT_TRUE(blocks == compressed(image, format, 3));
    all.append_range(blocks);
  }
  // If an encoder is meant to change this, raise `texture_builder_version`.
  EXPECT_EQ(hash_bytes(all), 12310288093903210741U);
}

TEST(Compress, PhotographsReachTheQualityOfRgbcxAndBc7enc) {
  HELIO_NEED_SAMPLES(samples);
  Judge judge;
  const auto quality = [&](std::string_view name, TextureFormat format) {
    const Image image =
        must(cooking::decode_image(must(read_file(samples / "images/photos" / name))));
    return psnr(image, judge.round_trip(image, format), 3);
  };
  EXPECT_GE(quality("astronaut.png", Bc1Srgb), 35.1);
  EXPECT_GE(quality("coffee.png", Bc1Srgb), 35.31);
  EXPECT_GE(quality("astronaut.png", Bc7Srgb), 43.67);
  EXPECT_GE(quality("coffee.png", Bc7Srgb), 42.51);
}

}  // namespace
}  // namespace helio::testing
