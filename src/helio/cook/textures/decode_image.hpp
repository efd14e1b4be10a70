// Reads PNG, JPEG, WebP, TGA, PNM and Radiance HDR, told apart by content. Stored values are kept
// as they are, as glTF asks: gamma, colour profiles and EXIF orientation are ignored.
#pragma once

#include <string>
#include <string_view>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/core/image.hpp"

namespace helio::cooking {

/// The largest image that is read. One that is too large for a texture is scaled down later.
inline constexpr std::uint64_t max_image_pixels = std::uint64_t{32768} * 16384;
inline constexpr std::uint32_t max_image_side = 1'000'000;

/// What a file says of its image.
struct ImageHeader {
  std::string_view format;  ///< `png`, `jpeg`, `webp`, `tga`, `pnm` or `hdr`.
  Extent size;
  int channels = 0;   ///< With a palette, those of its entries.
  int bit_depth = 0;  ///< Of one channel.
  /// No shorter file could hold the image, so a damaged header cannot ask for a gigabyte.
  std::uint64_t least_bytes = 0;
};

struct SourceImage : Image {
  /// Each pixel's four bytes are linear light as RGB9E5, in place of RGBA.
  bool high_range = false;
};

/// Takes no memory for pixels, and refuses an image past the limits.
Result<ImageHeader> read_image_header(ByteSpan file);
Result<SourceImage> decode_image(ByteSpan file);

/// The versions of `decode_image` and of the libraries that it uses.
std::string decoder_versions();

}  // namespace helio::cooking
