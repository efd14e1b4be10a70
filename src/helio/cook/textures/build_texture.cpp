#include "helio/cook/textures/build_texture.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "helio/cook/textures/choose_format.hpp"
#include "helio/cook/textures/compress.hpp"
#include "helio/cook/textures/image_format.hpp"
#include "helio/cook/textures/mips.hpp"
#include "helio/cook/textures/rgb9e5.hpp"
#include "helio/core/convert.hpp"

namespace helio::cooking {
namespace {

constexpr std::string_view cutout_prefix = "cutout ";

}  // namespace

std::string_view name_of(TextureUsage usage) {
  constexpr std::array<std::string_view, 3> names = {"color", "data", "normal"};
  return names[std::to_underlying(usage)];
}

std::string cutout_request(float cutoff) {
  return text("{}{}", cutout_prefix, cutoff);
}

float requested_cutoff(std::string_view request) {
  float cutoff = 0;
  if (request.starts_with(cutout_prefix)) {
    std::from_chars(request.data() + cutout_prefix.size(), request.data() + request.size(), cutoff);
  }
  return cutoff;
}

Vec3 mean_color(const SourceImage& image) {
  constexpr std::uint64_t most_samples = 16384;
  constexpr std::uint64_t prime = 2654435761;  // As a stride, it falls in with no pattern.
  static const std::array<float, 256> linear = [] {
    std::array<float, 256> levels{};
    for (std::size_t level = 0; level < levels.size(); ++level) {
      levels[level] = srgb_to_linear(static_cast<float>(level) / 255);
    }
    return levels;
  }();
  const std::uint64_t count = pixel_count(image.size);
  glm::dvec4 sum(0);
  for (std::uint64_t sample = 0; sample < std::min(count, most_samples); ++sample) {
    const std::uint8_t* const texel = &image.pixels[sample * prime % count * 4];
    if (image.high_range) {
      std::uint32_t packed = 0;
      std::memcpy(&packed, texel, sizeof packed);
      const auto [red, green, blue] = unpack_rgb9e5(packed);
      sum += glm::dvec4(red, green, blue, 1);
    } else {
      sum += glm::dvec4(linear[texel[0]], linear[texel[1]], linear[texel[2]], 1) *
             static_cast<double>(texel[3]);
    }
  }
  return sum.w > 0 ? Vec3(sum / sum.w) : Vec3(1);
}

std::uint64_t texture_memory(ByteSpan file) {
  // Bytes for each pixel: 4 of the image, 5 of two unrounded mips, and 2 of all the rounded ones;
  // or in place of the 5, at worst 11 of an uncompressed texture and its copy.
  constexpr std::uint64_t per_pixel = 17;
  const Result<ImageHeader> header = read_image_header(file);
  return file.size() + (header ? pixel_count(header->size) * per_pixel : 0);
}

Bytes build_texture(const SourceImage& image, const TextureOptions& options, JobPool& jobs) {
  std::vector<Image> mips = make_mips(image, options.usage, jobs);
  if (options.usage == TextureUsage::Color && options.alpha_cutoff > 0 && !image.high_range) {
    keep_coverage(image, mips, options.alpha_cutoff);
  }
  std::uint32_t first = 0;
  while (std::max(image.size.width, image.size.height) >> first > options.max_side) {
    ++first;
  }
  const Extent size = mip_size(image.size, first);
  const TextureFormat format = choose_format(image, size, options);
  Bytes pixels(mip_offset(size, mip_count(size), format));
  for (std::uint32_t level = 0; level < mip_count(size); ++level) {
    const Image& mip =
        first + level == 0 ? static_cast<const Image&>(image) : mips[first + level - 1];
    compress(
        mip, format,
        std::span(pixels).subspan(mip_offset(size, level, format), mip_bytes(mip.size, format)),
        jobs);
  }
  return encode_texture({size, format, pixels});
}

}  // namespace helio::cooking
