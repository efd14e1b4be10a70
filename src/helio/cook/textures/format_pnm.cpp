// Netpbm's PGM and PPM, as text (P2, P3) and as bytes (P5, P6). Of several images in one file, the
// first is read.
#include <algorithm>
#include <bit>
#include <charconv>

#include "helio/cook/textures/image_format.hpp"

namespace helio::cooking {
namespace {

bool is_pnm(std::string_view file) {
  file = without_bom(file);
  return file.size() >= 2 && file[0] == 'P' && file[1] >= '1' && file[1] <= '7';
}

class PnmReader {
 public:
  explicit PnmReader(ByteSpan file) : rest_(without_bom(as_text(file))) {}

  Result<ImageHeader> header() {
    const char kind = rest_[1];
    rest_.remove_prefix(2);
    if (!std::string_view("2356").contains(kind)) {
      return fail("this is a {}; save it as a PGM or a PPM", kind == '7' ? "PAM" : "PBM");
    }
    plain_ = kind <= '3';
    channels_ = kind == '3' || kind == '6' ? 3 : 1;
    const std::uint32_t width = HELIO_TRY(number("its width"));
    const std::uint32_t height = HELIO_TRY(number("its height"));
    most_ = HELIO_TRY(number("its largest value"));
    if (most_ == 0 || most_ > 65535) {
      return fail("the PNM is damaged: its largest value is {}, not from 1 to 65535", most_);
    }
    sample_size_ = most_ > 255 && !plain_ ? 2 : 1;
    raster_size_ = pixel_count({width, height}) * channels_ * sample_size_;
    return ImageHeader{.format = "pnm",
                       .size = {width, height},
                       .channels = channels_,
                       .bit_depth = std::bit_width(most_),
                       .least_bytes = raster_size_};
  }

  Status pixels(Image& image) {
    HELIO_TRY(header());
    if (!plain_) {
      HELIO_TRY(find_raster());
    }
    std::vector<std::uint8_t> codes(most_ + 1);
    for (std::uint32_t value = 0; value <= most_; ++value) {
      codes[value] = to_eight_bits(value, most_);
    }
    for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
      std::uint8_t* const pixel = &image.pixels[at];
      for (int channel = 0; channel < channels_; ++channel) {
        const std::uint32_t value = plain_ ? HELIO_TRY(number("a sample")) : raw_sample();
        if (value > most_) {
          return fail("the PNM is damaged: pixel {} has the value {}, and the largest is {}",
                      at / 4, value, most_);
        }
        pixel[channel] = codes[value];
      }
      std::fill(pixel + channels_, pixel + 3, pixel[0]);
      pixel[3] = 255;
    }
    return {};
  }

 private:
  void skip_to(std::size_t position) { rest_.remove_prefix(std::min(position, rest_.size())); }

  void skip_comment() {
    if (rest_.starts_with('#')) {
      skip_to(rest_.find_first_of("\r\n"));
    }
  }

  Result<std::uint32_t> number(std::string_view what) {
    do {
      skip_comment();
      skip_to(rest_.find_first_not_of(" \t\n\v\f\r"));
    } while (rest_.starts_with('#'));
    if (rest_.empty()) {
      return fail("the PNM is damaged: it is cut short");
    }
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc()) {
      return fail("the PNM is damaged: {} is {}", what,
                  error == std::errc::result_out_of_range ? "too large" : "not a number");
    }
    skip_to(end - rest_.data());
    return value;
  }

  /// One white space ends the header. CRLF counts as one if the file is long enough for that.
  Status find_raster() {
    skip_comment();
    skip_to(rest_.starts_with("\r\n") && rest_.size() >= raster_size_ + 2 ? 2 : 1);
    return rest_.size() < raster_size_ ? fail("the PNM is damaged: it is cut short") : Status();
  }

  std::uint32_t raw_sample() {
    const std::uint32_t first = static_cast<std::uint8_t>(rest_[0]);
    const std::uint32_t value =
        sample_size_ == 1 ? first : first << 8 | static_cast<std::uint8_t>(rest_[1]);
    rest_.remove_prefix(sample_size_);
    return value;
  }

  std::string_view rest_;
  bool plain_ = false;
  int channels_ = 0;
  std::uint32_t most_ = 0;
  std::size_t sample_size_ = 0;
  std::uint64_t raster_size_ = 0;
};

}  // namespace

const ImageFormat pnm_format = {
    .recognises = is_pnm,
    .read_header = [](ByteSpan file) { return PnmReader(file).header(); },
    .read_pixels = [](ByteSpan file, SourceImage& image) { return PnmReader(file).pixels(image); },
    .version = [] { return 1; }};

}  // namespace helio::cooking
