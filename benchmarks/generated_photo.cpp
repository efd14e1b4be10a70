#include "benchmarks/generated_photo.hpp"

#include <algorithm>
#include <cmath>

#include <png.h>

#include "helio/core/math.hpp"
#include "helio/core/random.hpp"

namespace helio::bench {
namespace {

/// Doubles an image until it has this side, each time with new and fainter noise, most of which is
/// in brightness.
std::vector<Vec3> fractal_colors(std::size_t side, Random& random) {
  const auto noise = [&] { return random.between(-1, 1); };
  std::vector<Vec3> colors = {Vec3(128)};
  float strength = 50;
  for (std::size_t from = 1; from < side; from *= 2, strength *= 0.8F) {
    std::vector<Vec3> larger;
    larger.reserve(4 * colors.size());
    for (std::size_t y = 0; y < 2 * from; ++y) {
      for (std::size_t x = 0; x < 2 * from; ++x) {
        const auto at = [&](std::size_t right, std::size_t down) {
          return colors[(y + down) / 2 % from * from + (x + right) / 2 % from];
        };
        const Vec3 tint{noise(), noise(), noise()};
        larger.push_back((at(0, 0) + at(1, 0) + at(0, 1) + at(1, 1)) / 4.0F +
                         (tint * 0.35F + noise()) * strength);
      }
    }
    colors = std::move(larger);
  }
  return colors;
}

}  // namespace

Status write_generated_photo(const Path& path, std::uint32_t side, std::uint64_t seed) {
  Random random{seed};
  std::vector<glm::u8vec3> pixels;
  for (const Vec3 color : fractal_colors(side, random)) {
    pixels.emplace_back(glm::clamp(color, 0.0F, 255.0F));
  }
  png_image png{
      .version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = PNG_FORMAT_RGB};
  if (png_image_write_to_file(&png, path.c_str(), 0, pixels.data(), 0, nullptr) == 0) {
    return fail_at(path.string(), {}, "{}", std::string_view(png.message));
  }
  return {};
}

}  // namespace helio::bench
