#include <algorithm>
#include <array>
#include <memory>

#include <turbojpeg.h>

#include "helio/cook/textures/image_format.hpp"

namespace helio::cooking {
namespace {

/// Whether the file stops with no end marker, but has begun scans of every bit of every
/// coefficient. Not so with arithmetic coding, whose decoder cannot tell that a scan is cut short.
bool lacks_only_its_end(std::string_view file) {
  const auto byte_at = [&](std::size_t at) -> std::size_t {
    return at < file.size() ? static_cast<std::uint8_t>(file[at]) : 0;
  };
  std::size_t coefficients = 0;
  std::size_t finished = 0;
  for (std::size_t at = 0; at < file.size(); at = file.find('\xff', at + 1)) {
    const std::size_t marker = byte_at(at + 1);
    if (marker == 0xd9) {
      return false;
    }
    if (marker <= 1 || marker == 0xff || (marker >= 0xd0 && marker <= 0xd8)) {
      continue;  // These have no length.
    }
    const std::size_t end = at + 2 + (byte_at(at + 2) << 8 | byte_at(at + 3));
    if (end > file.size()) {
      return false;
    }
    if (marker >= 0xc0 && marker <= 0xc2) {
      coefficients = 64 * byte_at(at + 9);
    } else if (marker == 0xda && (byte_at(end - 1) & 15) == 0) {
      finished += byte_at(at + 4) * (byte_at(end - 2) + 1 - byte_at(end - 3));
    }
    at = end - 1;
  }
  return coefficients > 0 && finished == coefficients;
}

class JpegReader {
 public:
  explicit JpegReader(ByteSpan file) : file_(file) {
    constexpr int most_scans = 500;
    HELIO_ASSERT(jpeg_ != nullptr, "libjpeg-turbo did not start");
    tj3Set(jpeg_.get(), TJPARAM_SCANLIMIT, most_scans);
  }

  Result<ImageHeader> header() {
    constexpr std::uint64_t densest = 4096;  // Huffman coding takes a bit for each 8×8 block.
    HELIO_TRY(check(tj3DecompressHeader(jpeg_.get(), bytes(), file_.size())));
    const auto side = [&](int which) {
      return static_cast<std::uint32_t>(std::max(get(which), 0));
    };
    const Extent size{side(TJPARAM_JPEGWIDTH), side(TJPARAM_JPEGHEIGHT)};
    const int space = get(TJPARAM_COLORSPACE);
    const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    if (get(TJPARAM_PRECISION) != 8 && !size.empty()) {
      return fail("the JPEG has {} bits a channel; save it with 8", get(TJPARAM_PRECISION));
    }
    return ImageHeader{.format = "jpeg",
                       .size = size,
                       .channels = inks ? 4 : (space == TJCS_GRAY ? 1 : 3),
                       .bit_depth = 8,
                       .least_bytes = pixel_count(size) / densest};
  }

  Status pixels(Image& image) {
    const bool inks = HELIO_TRY(header()).channels == 4;
    if (lacks_only_its_end(as_text(file_))) {
      // The decoder then warns if the last scan meets the marker before its last pixel.
      mended_ = std::string(as_text(file_)) + "\xff\xd9";
      file_ = as_bytes(mended_);
    }
    HELIO_TRY(check(tj3Decompress8(jpeg_.get(), bytes(), file_.size(), image.pixels.data(), 0,
                                   inks ? TJPF_CMYK : TJPF_RGBA)));
    // As Photoshop began it, a CMYK file holds the light that each ink lets through.
    for (std::size_t at = 0; inks && at < image.pixels.size(); at += 4) {
      const std::uint32_t through_black = std::exchange(image.pixels[at + 3], 255);
      for (std::uint8_t& channel : std::span(image.pixels).subspan(at, 3)) {
        channel = to_eight_bits(channel * through_black, 255 * 255);
      }
    }
    return {};
  }

 private:
  [[nodiscard]] const unsigned char* bytes() const {
    return reinterpret_cast<const unsigned char*>(file_.data());
  }
  [[nodiscard]] int get(int parameter) const { return tj3Get(jpeg_.get(), parameter); }

  /// Most warnings mean that pixels were made up, but some cameras' files give these. Only the
  /// first is told, so it could hide that the file is cut short, with no end after its last scan.
  [[nodiscard]] bool harmless(std::string_view warning) const {
    constexpr std::array quirks = {"extraneous bytes before marker", "unknown JFIF revision",
                                   "Invalid SOS parameters", "Unknown Adobe color transform"};
    const std::string_view file = as_text(file_);
    return mended_.empty() &&
           std::ranges::any_of(quirks,
                               [&](const char* quirk) { return warning.contains(quirk); }) &&
           file.find("\xff\xd9", file.rfind("\xff\xda")) != std::string_view::npos;
  }

  [[nodiscard]] Status check(int status) const {
    if (status == 0) {
      return {};
    }
    const std::string_view problem = tj3GetErrorStr(jpeg_.get());
    if (tj3GetErrorCode(jpeg_.get()) == TJERR_WARNING && harmless(problem)) {
      return {};
    }
    return fail("the JPEG is damaged: {}", problem);
  }

  ByteSpan file_;
  std::string mended_;
  std::unique_ptr<void, decltype(&tj3Destroy)> jpeg_{tj3Init(TJINIT_DECOMPRESS), tj3Destroy};
};

}  // namespace

const ImageFormat jpeg_format = {
    .recognises = [](std::string_view file) { return file.starts_with("\xff\xd8\xff"); },
    .read_header = [](ByteSpan file) { return JpegReader(file).header(); },
    .read_pixels = [](ByteSpan file, SourceImage& image) { return JpegReader(file).pixels(image); },
    .version = [] { return TURBOJPEG_VERSION_NUMBER; }};

}  // namespace helio::cooking
