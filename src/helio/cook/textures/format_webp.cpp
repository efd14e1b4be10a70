#include <webp/decode.h>

#include "helio/cook/textures/image_format.hpp"

namespace helio::cooking {
namespace {

bool is_webp(std::string_view file) {
  return file.size() >= 12 && file.starts_with("RIFF") && file.substr(8, 4) == "WEBP";
}

const std::uint8_t* webp_bytes(ByteSpan file) {
  return reinterpret_cast<const std::uint8_t*>(file.data());
}

Status check_webp(VP8StatusCode status) {
  if (status == VP8_STATUS_OK) {
    return {};
  }
  return fail("the WebP is damaged: {}", status == VP8_STATUS_NOT_ENOUGH_DATA
                                             ? "it is cut short"
                                             : "its data cannot be decoded");
}

Result<ImageHeader> read_webp_header(ByteSpan file) {
  WebPBitstreamFeatures features{};
  HELIO_TRY(check_webp(WebPGetFeatures(webp_bytes(file), file.size(), &features)));
  if (features.has_animation != 0) {
    return fail("the WebP is an animation; save one frame of it, or all as a sheet");
  }
  const std::uint64_t riff_size = ByteReader(file.subspan(4)).read<std::uint32_t>();
  return ImageHeader{.format = "webp",
                     .size = {static_cast<std::uint32_t>(features.width),
                              static_cast<std::uint32_t>(features.height)},
                     .channels = features.has_alpha != 0 ? 4 : 3,
                     .bit_depth = 8,
                     .least_bytes = riff_size};
}

Status read_webp_pixels(ByteSpan file, SourceImage& image) {
  WebPDecoderConfig config;
  HELIO_ASSERT(WebPInitDecoderConfig(&config) != 0, "libwebp does not match its header");
  config.output.colorspace = MODE_RGBA;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = {image.pixels.data(), static_cast<int>(4 * image.size.width),
                          image.pixels.size()};
  return check_webp(WebPDecode(webp_bytes(file), file.size(), &config));
}

}  // namespace

const ImageFormat webp_format = {is_webp, read_webp_header, read_webp_pixels,
                                 WebPGetDecoderVersion};

}  // namespace helio::cooking
