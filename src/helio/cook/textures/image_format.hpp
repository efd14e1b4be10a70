// What `decode_image` needs of each kind of file.
#pragma once

#include "helio/cook/textures/decode_image.hpp"

namespace helio::cooking {

struct ImageFormat {
  bool (*recognises)(std::string_view file);
  Result<ImageHeader> (*read_header)(ByteSpan file);
  /// Is called only if `read_header` succeeded, with `image` of the size that it gave.
  Status (*read_pixels)(ByteSpan file, SourceImage& image);
  int (*version)();
  /// Whether `read_pixels` is given no pixels, and takes their memory itself.
  bool allocates = false;
};

extern const ImageFormat hdr_format;
extern const ImageFormat jpeg_format;
extern const ImageFormat png_format;
extern const ImageFormat pnm_format;
extern const ImageFormat tga_format;
extern const ImageFormat webp_format;

constexpr std::uint64_t pixel_count(Extent size) {
  return std::uint64_t{size.width} * size.height;
}

/// From a scale of 0 to `most` to one of 0 to 255, rounded to the nearest.
constexpr std::uint8_t to_eight_bits(std::uint32_t value, std::uint32_t most) {
  return static_cast<std::uint8_t>((value * 255 + most / 2) / most);
}

}  // namespace helio::cooking
