// Truevision TGA, versions 1 and 2.
#include <algorithm>
#include <array>
#include <optional>

#include "helio/cook/textures/image_format.hpp"

namespace helio::cooking {
namespace {

using Rgba = std::array<std::uint8_t, 4>;

enum class TgaKind : std::uint8_t { Mapped = 1, TrueColor = 2, Grey = 3 };

/// What the extension area of a version 2 file says the bits beside the colour are.
enum class TgaAttributes : std::uint8_t { Unstated, NotAlpha, Alpha, Premultiplied };

struct Tga {
  static constexpr std::size_t header_size = 18;
  static constexpr std::uint8_t run_length_flag = 8;

  explicit Tga(ByteSpan file) {
    ByteReader in(file);
    id_size = in.read<std::uint8_t>();
    has_map = in.read<std::uint8_t>();
    const auto type = in.read<std::uint8_t>();
    kind = static_cast<TgaKind>(type & ~run_length_flag);
    run_length = (type & run_length_flag) != 0;
    map_first = in.read<std::uint16_t>();
    map_count = in.read<std::uint16_t>();
    map_bits = in.read<std::uint8_t>();
    in.take(4);  // Where it goes on a screen.
    size = {in.read<std::uint16_t>(), in.read<std::uint16_t>()};
    pixel_bits = in.read<std::uint8_t>();
    descriptor = in.read<std::uint8_t>();
  }

  [[nodiscard]] std::size_t pixel_size() const { return (pixel_bits + 7) / 8; }
  [[nodiscard]] std::size_t entry_size() const { return (map_bits + 7) / 8; }
  [[nodiscard]] unsigned color_bits() const {
    return kind == TgaKind::Mapped ? map_bits : pixel_bits;
  }
  [[nodiscard]] bool states_alpha() const { return (descriptor & 0x0f) != 0; }
  [[nodiscard]] bool right_to_left() const { return (descriptor & 0x10) != 0; }
  [[nodiscard]] bool top_down() const { return (descriptor & 0x20) != 0; }
  [[nodiscard]] bool interleaved() const { return (descriptor & 0xc0) != 0; }

  TgaKind kind;
  bool run_length;
  Extent size;
  unsigned id_size;
  unsigned has_map;
  unsigned map_first;
  unsigned map_count;
  unsigned map_bits;
  unsigned pixel_bits;
  unsigned descriptor;
};

bool is_color_depth(unsigned bits) {
  return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

bool is_tga(std::string_view file) {
  const Tga tga(as_bytes(file));
  return file.size() >= Tga::header_size && tga.has_map <= 1 && tga.kind >= TgaKind::Mapped &&
         tga.kind <= TgaKind::Grey && (tga.pixel_bits == 8 || is_color_depth(tga.pixel_bits));
}

TgaAttributes tga_attributes(ByteSpan file) {
  constexpr std::string_view signature("TRUEVISION-XFILE.\0", 18);
  constexpr std::size_t footer_size = 26;
  constexpr std::size_t extension_size = 495;  // The attributes' type is its last byte.
  if (file.size() < footer_size || !as_text(file).ends_with(signature)) {
    return TgaAttributes::Unstated;
  }
  const std::size_t extension = ByteReader(file.last(footer_size)).read<std::uint32_t>();
  if (extension == 0 || extension + extension_size > file.size()) {
    return TgaAttributes::Unstated;
  }
  const int type = std::to_integer<int>(file[extension + extension_size - 1]);
  return type == 3 ? TgaAttributes::Alpha
                   : (type == 4 ? TgaAttributes::Premultiplied : TgaAttributes::NotAlpha);
}

/// Many programs write a whole byte of alpha and leave the count of attribute bits at zero. The
/// spare bit of a 16-bit colour is alpha only if the file says so.
bool tga_has_alpha(const Tga& tga, TgaAttributes attributes) {
  const bool whole_byte = tga.color_bits() == (tga.kind == TgaKind::Grey ? 16 : 32);
  const bool stated = tga.states_alpha() || attributes >= TgaAttributes::Alpha;
  return whole_byte ? stated || attributes == TgaAttributes::Unstated
                    : stated && tga.color_bits() == 16;
}

Result<ImageHeader> read_tga_header(ByteSpan file) {
  constexpr std::uint64_t longest_run = 128;
  const Tga tga(file);
  if (tga.kind == TgaKind::Mapped && (tga.has_map == 0 || !is_color_depth(tga.map_bits))) {
    return fail("the TGA is damaged: it has no colour map of 15, 16, 24 or 32 bits an entry");
  }
  if (tga.kind == TgaKind::TrueColor ? tga.pixel_bits == 8
                                     : tga.pixel_bits != 8 && tga.pixel_bits != 16) {
    return fail("the TGA is damaged: its kind of image cannot have {} bits a pixel",
                tga.pixel_bits);
  }
  if (tga.interleaved()) {
    return fail("the TGA has interleaved rows; save it without");
  }
  const bool grey = tga.kind == TgaKind::Grey;
  return ImageHeader{
      .format = "tga",
      .size = tga.size,
      .channels = (grey ? 1 : 3) + (tga_has_alpha(tga, tga_attributes(file)) ? 1 : 0),
      .bit_depth = !grey && tga.color_bits() <= 16 ? 5 : 8,
      .least_bytes = pixel_count(tga.size) * tga.pixel_size() / (tga.run_length ? longest_run : 1)};
}

/// `stored` is a true colour of `size` bytes, blue in its lowest bits.
Rgba tga_color(std::uint32_t stored, std::size_t size) {
  const auto field = [&](unsigned first, std::uint32_t mask) {
    return to_eight_bits(stored >> first & mask, mask);
  };
  return size == 2 ? Rgba{field(10, 31), field(5, 31), field(0, 31), field(15, 1)}
                   : Rgba{field(16, 255), field(8, 255), field(0, 255), field(24, 255)};
}

class TgaPixels {
 public:
  TgaPixels(const Tga& tga, ByteSpan file) : tga_(tga), in_(file) {
    in_.take(Tga::header_size + tga.id_size);
    if (tga.kind != TgaKind::Mapped) {
      in_.take(tga.entry_size() * tga.map_count * tga.has_map);
      return;
    }
    map_.resize(tga.map_count);
    for (Rgba& entry : map_) {
      entry = tga_color(read_number(tga.entry_size()), tga.entry_size());
    }
  }

  /// In the order of the file. A packet may run on from one row into the next.
  Rgba next() {
    if (tga_.run_length && left_in_packet_-- == 0) {
      const auto packet = in_.read<std::uint8_t>();
      left_in_packet_ = packet & 0x7f;
      repeats_ = packet >= 0x80;
      last_ = read_pixel();
    } else if (!repeats_) {
      last_ = read_pixel();
    }
    return last_;
  }

  [[nodiscard]] Status status() const {
    if (!in_.ok()) {
      return fail("the TGA is damaged: it is cut short");
    }
    if (stray_index_) {
      return fail("the TGA is damaged: colour {} is not in its colour map", *stray_index_);
    }
    return {};
  }

 private:
  std::uint32_t read_number(std::size_t size) {
    std::uint32_t number = 0;
    for (unsigned shift = 0; const std::byte part : in_.take(size)) {
      number |= std::to_integer<std::uint32_t>(part) << std::exchange(shift, shift + 8);
    }
    return number;
  }

  Rgba read_pixel() {
    const std::uint32_t stored = read_number(tga_.pixel_size());
    if (tga_.kind == TgaKind::TrueColor) {
      return tga_color(stored, tga_.pixel_size());
    }
    if (tga_.kind == TgaKind::Grey) {
      const auto level = static_cast<std::uint8_t>(stored);
      return {level, level, level, static_cast<std::uint8_t>(stored >> 8)};
    }
    if (stored < tga_.map_first || stored - tga_.map_first >= map_.size()) {
      stray_index_ = stored;
      return {};
    }
    return map_[stored - tga_.map_first];
  }

  Tga tga_;
  ByteReader in_;
  std::vector<Rgba> map_;
  int left_in_packet_ = 0;
  bool repeats_ = false;
  Rgba last_{};
  std::optional<std::uint32_t> stray_index_;
};

void settle_tga_alpha(const Tga& tga, TgaAttributes attributes, std::span<std::uint8_t> pixels) {
  // Alpha that is zero everywhere is a program's padding, unless the file insists.
  bool meant = attributes >= TgaAttributes::Alpha;
  for (std::size_t at = 3; !meant && at < pixels.size(); at += 4) {
    meant = pixels[at] != 0;
  }
  const bool opaque = !meant || !tga_has_alpha(tga, attributes);
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    std::uint8_t& alpha = pixels[at + 3];
    if (opaque) {
      alpha = 255;
    } else if (attributes == TgaAttributes::Premultiplied && alpha != 0) {
      for (std::uint8_t& channel : pixels.subspan(at, 3)) {
        channel = to_eight_bits(std::min(channel, alpha), alpha);
      }
    }
  }
}

Status read_tga_pixels(ByteSpan file, SourceImage& image) {
  const Tga tga(file);
  const std::size_t width = tga.size.width;
  TgaPixels pixels(tga, file);
  for (std::size_t row = 0; row < tga.size.height; ++row) {
    const std::size_t y = tga.top_down() ? row : tga.size.height - 1 - row;
    for (std::size_t column = 0; column < width; ++column) {
      const std::size_t x = tga.right_to_left() ? width - 1 - column : column;
      std::memcpy(&image.pixels[(y * width + x) * 4], pixels.next().data(), 4);
    }
    HELIO_TRY(pixels.status());
  }
  settle_tga_alpha(tga, tga_attributes(file), image.pixels);
  return {};
}

}  // namespace

const ImageFormat tga_format = {is_tga, read_tga_header, read_tga_pixels, [] { return 1; }};

}  // namespace helio::cooking
