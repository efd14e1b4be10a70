// A cooked texture, with all its mips, ready to be copied to the GPU.
#pragma once

#include <cstdint>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/core/image.hpp"

namespace helio {

/// The longest side that a texture may have.
inline constexpr std::uint32_t max_texture_side = 16384;

enum class TextureFormat : std::uint8_t {
  Rgba8Srgb,
  Rgba8Linear,
  Rgb9e5,     ///< Linear light, up to 65408.
  Bc1Srgb,    ///< Opaque. This and those after it are in blocks of 4×4 texels.
  Bc4Grey,    ///< One linear channel, which is read as red, green and blue.
  Bc5Normal,  ///< X and Y of a unit vector whose Z is not negative.
  Bc7Srgb,
  Bc7Linear,
};

struct TextureData {
  Extent size;
  TextureFormat format = TextureFormat::Rgba8Srgb;
  /// Every mip down to 1×1, largest first, each top row first, with no gaps.
  ByteSpan pixels;
};

std::uint32_t mip_count(Extent size);
/// Each side is halved, rounding down, to no less than 1.
Extent mip_size(Extent size, std::uint32_t level);
std::size_t mip_bytes(Extent size, TextureFormat format);
/// Where a level starts in `pixels`. With `mip_count` as the level, the size of them all.
std::size_t mip_offset(Extent size, std::uint32_t level,
                       TextureFormat format = TextureFormat::Rgba8Srgb);

Bytes encode_texture(const TextureData& texture);
/// The result points into `cooked`.
Result<TextureData> decode_texture(ByteSpan cooked);

}  // namespace helio
