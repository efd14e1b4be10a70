// From an image to a cooked texture with all its mips:
//
//   const SourceImage image = HELIO_TRY(decode_image(file));
//   const Bytes cooked = build_texture(image, {.usage = TextureUsage::Normal}, jobs);
#pragma once

#include <string>
#include <string_view>

#include "helio/cook/textures/decode_image.hpp"
#include "helio/core/math.hpp"
#include "helio/jobs/job_pool.hpp"
#include "helio/scene/texture_data.hpp"

namespace helio::cooking {

/// What a texture's values mean, which decides its format and how it is filtered.
enum class TextureUsage : std::uint8_t {
  Color,   ///< sRGB. Filtered in linear light, each texel weighted by its alpha.
  Data,    ///< Four independent linear channels.
  Normal,  ///< Unit vectors, which stay unit length.
};

/// `color`, `data` or `normal`: the name of the part of an image file that is cooked for it.
std::string_view name_of(TextureUsage usage);

/// Tells an image's importer that a material discards the texels whose alpha is below `cutoff`.
std::string cutout_request(float cutoff);
/// The cutoff in such a request, or 0 for any other.
float requested_cutoff(std::string_view request);

enum class TextureCompression : std::uint8_t {
  Auto,     ///< As `Compact`, but small images, pixel art and palettes are spared.
  Compact,  ///< The smallest block format that suits the use.
  High,     ///< The same, with BC7 in place of BC1.
  None,
};

struct TextureOptions {
  TextureUsage usage = TextureUsage::Color;
  /// If above 0, the same share of each mip of a colour has at least this alpha.
  float alpha_cutoff = 0;
  /// Mips with a longer side are left out.
  std::uint32_t max_side = max_texture_side;
  TextureCompression compression = TextureCompression::Auto;
};

/// Raise this whenever `build_texture` gives other bytes.
inline constexpr int texture_builder_version = 3;

Bytes build_texture(const SourceImage& image, const TextureOptions& options, JobPool& jobs);

/// In linear light, each texel weighted by its alpha. A large image is sampled.
Vec3 mean_color(const SourceImage& image);

/// About the most bytes held at once to decode and build this image file, judged by its header.
std::uint64_t texture_memory(ByteSpan file);

}  // namespace helio::cooking
