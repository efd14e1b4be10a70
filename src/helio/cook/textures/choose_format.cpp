#include "helio/cook/textures/choose_format.hpp"

#include <algorithm>

#include "helio/cook/textures/image_format.hpp"

namespace helio::cooking {
namespace {

/// Up to these sizes blocks save little, and each texel is likely to be seen large.
constexpr std::uint64_t most_uncompressed = 128 * 128;
constexpr std::uint64_t most_uncompressed_if_drawn = 512 * 512;

std::uint32_t pixel_at(const Image& image, std::size_t index) {
  std::uint32_t pixel = 0;
  std::memcpy(&pixel, &image.pixels[index * 4], 4);
  return pixel;
}

/// The bits that `bits_of(pixel)` sets for any pixel. It is given eight at a time, or one.
template <class BitsOf>
std::uint32_t bits_of_any(const Image& image, const BitsOf& bits_of) {
  using Eight = std::uint32_t __attribute__((vector_size(32)));
  const std::size_t count = pixel_count(image.size);
  Eight found{};
  std::size_t index = 0;
  for (; index + 8 <= count; index += 8) {
    Eight pixels;
    std::memcpy(&pixels, &image.pixels[index * 4], sizeof(pixels));
    found |= bits_of(pixels);
  }
  std::uint32_t bits = 0;
  for (std::size_t lane = 0; lane < 8; ++lane, ++index) {
    bits |= found[lane] | (index < count ? bits_of(pixel_at(image, index)) : 0);
  }
  return bits;
}

bool is_grey(const Image& image) {
  return (bits_of_any(image, [](auto pixel) { return pixel ^ pixel >> 8; }) & 0xffff) == 0;
}

bool has_few_colors(const Image& image, std::size_t most) {
  std::vector<std::uint32_t> seen;
  for (std::size_t index = 0; index < pixel_count(image.size) && seen.size() <= most; ++index) {
    const std::uint32_t pixel = pixel_at(image, index);
    if (index > 0 && pixel == pixel_at(image, index - 1)) {
      continue;
    }
    if (const auto at = std::ranges::lower_bound(seen, pixel); at == seen.end() || *at != pixel) {
      seen.insert(at, pixel);
    }
  }
  return seen.size() <= most;
}

/// Whether nine in ten pixels are the same as the one above them or the one before.
bool is_flat(const Image& image) {
  const std::size_t count = pixel_count(image.size);
  std::size_t changes = 0;
  for (std::size_t index = image.size.width; index < count && changes <= count / 10; ++index) {
    const std::uint32_t pixel = pixel_at(image, index);
    changes += static_cast<std::size_t>(pixel != pixel_at(image, index - 1)) &
               static_cast<std::size_t>(pixel != pixel_at(image, index - image.size.width));
  }
  return changes <= count / 10;
}

/// Pixel art, or a palette of swatches and gradients. Any grey photograph has only 256 colours.
bool is_drawn(const Image& image) {
  return has_few_colors(image, 32) || (has_few_colors(image, 256) && !is_grey(image)) ||
         is_flat(image);
}

}  // namespace

bool is_opaque(const SourceImage& image) {
  return image.high_range || bits_of_any(image, [](auto pixel) { return ~pixel; }) >> 24 == 0;
}

TextureFormat choose_format(const SourceImage& image, Extent size, const TextureOptions& options) {
  if (image.high_range) {
    return TextureFormat::Rgb9e5;
  }
  const bool color = options.usage == TextureUsage::Color;
  const bool automatic = options.compression == TextureCompression::Auto;
  const bool drawn = automatic && color && is_drawn(image);
  if (options.compression == TextureCompression::None ||
      (automatic &&
       pixel_count(size) <= (drawn ? most_uncompressed_if_drawn : most_uncompressed))) {
    return color ? TextureFormat::Rgba8Srgb : TextureFormat::Rgba8Linear;
  }
  if (color) {
    const bool fine = drawn || options.compression == TextureCompression::High;
    return !fine && is_opaque(image) ? TextureFormat::Bc1Srgb : TextureFormat::Bc7Srgb;
  }
  if (options.usage == TextureUsage::Normal) {
    return TextureFormat::Bc5Normal;
  }
  return is_opaque(image) && is_grey(image) ? TextureFormat::Bc4Grey : TextureFormat::Bc7Linear;
}

}  // namespace helio::cooking
