// Radiance pictures: lines of text, a blank one, the size and direction of the two axes, and then
// scanlines of three mantissas and an exponent.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "helio/cook/textures/image_format.hpp"
#include "helio/cook/textures/rgb9e5.hpp"

namespace helio::cooking {
namespace {

using Rgbe = std::array<std::uint8_t, 4>;

struct HdrAxis {
  char name = 0;          ///< X or Y.
  bool reversed = false;  ///< It runs to the left, or up.
  std::uint32_t length = 0;
};

struct Hdr {
  HdrAxis scanlines;
  HdrAxis pixels;
  double exposure = 1;  ///< What the light has been multiplied by.
  ByteSpan data;

  [[nodiscard]] Extent size() const {
    return pixels.name == 'X' ? Extent{pixels.length, scanlines.length}
                              : Extent{scanlines.length, pixels.length};
  }
};

Failure hdr_damaged(std::string_view how) {
  return fail("the HDR is damaged: {}", how);
}

Result<std::string_view> take_line(std::string_view& rest) {
  const std::size_t end = rest.find('\n');
  if (end == std::string_view::npos) {
    return hdr_damaged("it is cut short");
  }
  return without_blanks(std::exchange(rest, rest.substr(end + 1)).substr(0, end));
}

template <class Number>
std::optional<Number> take_number(std::string_view& rest) {
  rest = without_blanks(rest);
  Number number{};
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
  rest = without_blanks(rest.substr(end - rest.data()));
  return error == std::errc() ? std::optional(number) : std::nullopt;
}

/// Such as `-Y 512`. Y points up.
std::optional<HdrAxis> take_axis(std::string_view& line) {
  const std::string_view axis = line.substr(0, 2);
  line.remove_prefix(axis.size());
  const std::optional<std::uint32_t> length = take_number<std::uint32_t>(line);
  const bool reversed = axis == "-X" || axis == "+Y";
  if (!length || (!reversed && axis != "+X" && axis != "-Y")) {
    return std::nullopt;
  }
  return HdrAxis{axis[1], reversed, *length};
}

Status read_hdr_variable(std::string_view line, Hdr& hdr) {
  constexpr std::string_view format = "FORMAT=";
  constexpr std::string_view exposure = "EXPOSURE=";
  if (line.starts_with(format) && without_blanks(line.substr(format.size())) != "32-bit_rle_rgbe") {
    return line.ends_with("xyze") ? fail("the HDR holds XYZ colours; save it as RGB")
                                  : hdr_damaged("its format is not 32-bit_rle_rgbe");
  }
  if (line.starts_with(exposure)) {
    line.remove_prefix(exposure.size());
    // Some programs write 0 to mean none.
    const double factor = take_number<double>(line).value_or(0);
    hdr.exposure *= factor > 0 ? factor : 1;
    if (hdr.exposure < 1e-30 || hdr.exposure > 1e30) {
      return hdr_damaged("its exposure is out of range");
    }
  }
  return {};
}

Result<Hdr> parse_hdr(ByteSpan file) {
  Hdr hdr;
  std::string_view rest = as_text(file);
  std::string_view line;
  do {
    line = HELIO_TRY(take_line(rest));
    HELIO_TRY(read_hdr_variable(line, hdr));
  } while (!line.empty());
  line = HELIO_TRY(take_line(rest));
  const std::optional<HdrAxis> scanlines = take_axis(line);
  const std::optional<HdrAxis> pixels = take_axis(line);
  if (!scanlines || !pixels || scanlines->name == pixels->name) {
    return hdr_damaged("the line after its header is not a size, such as \"-Y 512 +X 1024\"");
  }
  hdr.scanlines = *scanlines;
  hdr.pixels = *pixels;
  hdr.data = as_bytes(rest);
  return hdr;
}

/// Each of the four components in turn, as runs and literal bytes. False if one is too long.
bool read_component_runs(ByteReader& in, std::span<Rgbe> scanline) {
  for (std::size_t component = 0; component < 4; ++component) {
    for (std::span<Rgbe> left = scanline; !left.empty();) {
      const std::size_t code = in.read<std::uint8_t>();
      const bool run = code > 128;
      const std::size_t count = run ? code - 128 : code;
      const ByteSpan values = in.take(run ? 1 : count);
      if (!in.ok() || count > left.size()) {
        return false;
      }
      for (std::size_t i = 0; i < count; ++i) {
        left[i][component] = std::to_integer<std::uint8_t>(values[run ? 0 : i]);
      }
      left = left.subspan(count);
    }
  }
  return true;
}

/// Whole pixels, where (1, 1, 1, n) repeats `last`. Each such in a row gives a higher byte of the
/// count. False if a run is too long.
bool read_pixel_runs(ByteReader& in, std::span<Rgbe> left, Rgbe last) {
  constexpr unsigned most_shift = 32;
  for (unsigned shift = 0; !left.empty();) {
    const auto pixel = in.read<Rgbe>();
    const bool run = pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1;
    const std::uint64_t count = run ? std::uint64_t{pixel[3]} << shift : 1;
    if (!in.ok() || count > left.size()) {
      return false;
    }
    shift = run ? std::min(shift + 8, most_shift) : 0;
    last = run ? last : pixel;
    std::ranges::fill(left.first(count), last);
    left = left.subspan(count);
  }
  return true;
}

/// `scanline` still holds the one before.
Status read_scanline(ByteReader& in, std::span<Rgbe> scanline) {
  const auto start = ByteReader(in).read<Rgbe>();
  const bool by_component = scanline.size() >= 8 && scanline.size() < 0x8000 && start[0] == 2 &&
                            start[1] == 2 && start[2] < 0x80;
  if (by_component) {
    in.take(sizeof(start));
    if (start[2] * std::size_t{256} + start[3] != scanline.size()) {
      return hdr_damaged("a scanline has another length than the header gives");
    }
  }
  if (by_component ? read_component_runs(in, scanline)
                   : read_pixel_runs(in, scanline, scanline.back())) {
    return {};
  }
  return hdr_damaged(in.ok() ? "a run goes past the end of its scanline" : "it is cut short");
}

Result<ImageHeader> read_hdr_header(ByteSpan file) {
  const Hdr hdr = HELIO_TRY(parse_hdr(file));
  return ImageHeader{.format = "hdr",
                     .size = hdr.size(),
                     .channels = 3,
                     .bit_depth = 8,
                     .least_bytes = sizeof(Rgbe) * hdr.scanlines.length};
}

Status read_hdr_pixels(ByteSpan file, SourceImage& image) {
  const Hdr hdr = HELIO_TRY(parse_hdr(file));
  std::array<float, 256> steps{};  // What a mantissa of 1 is worth, by exponent. 0 is black.
  for (int exponent = 1; exponent < 256; ++exponent) {
    steps[exponent] =
        static_cast<float>(std::min(std::ldexp(1.0, exponent - 136) / hdr.exposure, 1e30));
  }
  const auto offset = [&](const HdrAxis& axis, std::size_t index) {
    return (axis.reversed ? axis.length - 1 - index : index) * 4 *
           (axis.name == 'X' ? 1 : image.size.width);
  };
  ByteReader in(hdr.data);
  std::vector<Rgbe> scanline(hdr.pixels.length);
  for (std::size_t line = 0; line < hdr.scanlines.length; ++line) {
    HELIO_TRY(read_scanline(in, scanline));
    for (std::size_t i = 0; i < scanline.size(); ++i) {
      const auto light = [&](int channel) {
        return static_cast<float>(scanline[i][channel]) * steps[scanline[i][3]];
      };
      const std::uint32_t packed = pack_rgb9e5({light(0), light(1), light(2)});
      std::memcpy(&image.pixels[offset(hdr.scanlines, line) + offset(hdr.pixels, i)], &packed, 4);
    }
  }
  image.high_range = true;
  return {};
}

}  // namespace

const ImageFormat hdr_format = {[](std::string_view file) { return file.starts_with("#?"); },
                                read_hdr_header, read_hdr_pixels, [] { return 1; }};

}  // namespace helio::cooking
