#include "helio/cook/textures/decode_image.hpp"

#include <algorithm>
#include <array>

#include "helio/cook/textures/image_format.hpp"

namespace helio::cooking {
namespace {

/// TGA is last, because it has no signature.
constexpr std::array image_formats = {&png_format, &jpeg_format, &webp_format,
                                      &hdr_format, &pnm_format,  &tga_format};

Result<const ImageFormat*> format_of(ByteSpan file) {
  if (file.empty()) {
    return fail("the image is empty");
  }
  for (const ImageFormat* format : image_formats) {
    if (format->recognises(as_text(file))) {
      return format;
    }
  }
  return fail("this is not a PNG, JPEG, WebP, TGA, PNM or Radiance HDR image");
}

}  // namespace

Result<ImageHeader> read_image_header(ByteSpan file) {
  const ImageFormat* const format = HELIO_TRY(format_of(file));
  const ImageHeader header = HELIO_TRY(format->read_header(file));
  const auto [width, height] = header.size;
  if (header.size.empty() || std::max(width, height) > max_image_side) {
    return fail("the image is {}×{}, and each side must be from 1 to {}", width, height,
                max_image_side);
  }
  if (pixel_count(header.size) > max_image_pixels) {
    return fail("the image is {}×{}, which is over the limit of {} pixels", width, height,
                max_image_pixels);
  }
  if (file.size() < header.least_bytes) {
    return fail("the image is cut short: {} bytes cannot hold {}×{} pixels", file.size(), width,
                height);
  }
  return header;
}

Result<SourceImage> decode_image(ByteSpan file) {
  const Extent size = HELIO_TRY(read_image_header(file)).size;
  const ImageFormat& format = **format_of(file);
  SourceImage image{
      {size, std::vector<std::uint8_t>(format.allocates ? 0 : pixel_count(size) * 4)}};
  HELIO_TRY(format.read_pixels(file, image));
  return image;
}

std::string decoder_versions() {
  std::string versions = "images";
  for (const ImageFormat* format : image_formats) {
    versions += text(" {}", format->version());
  }
  return versions;
}

}  // namespace helio::cooking
