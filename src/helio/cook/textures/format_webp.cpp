#include <memory>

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

/// A few bytes can be a whole WebP of any size, so only decoding tells whether a header is true.
/// libwebp's own buffer is not cleared, and takes memory only as rows come out.
Status read_webp_pixels(ByteSpan file, SourceImage& image) {
  WebPDecoderConfig config;
  HELIO_ASSERT(WebPInitDecoderConfig(&config) != 0, "libwebp does not match its header");
  config.output.colorspace = MODE_RGBA;
  const std::unique_ptr<WebPDecBuffer, decltype(&WebPFreeDecBuffer)> output(&config.output,
                                                                            WebPFreeDecBuffer);
  HELIO_TRY(check_webp(WebPDecode(webp_bytes(file), file.size(), &config)));
  const WebPRGBABuffer& rows = output->u.RGBA;
  HELIO_ASSERT(rows.size == 4 * pixel_count(image.size), "libwebp left gaps between rows");
  image.pixels.assign(rows.rgba, rows.rgba + rows.size);
  return {};
}

}  // namespace

const ImageFormat webp_format = {.recognises = is_webp,
                                 .read_header = read_webp_header,
                                 .read_pixels = read_webp_pixels,
                                 .version = WebPGetDecoderVersion,
                                 .allocates = true};

}  // namespace helio::cooking
