#include <csetjmp>

#include <png.h>

#include "helio/cook/textures/image_format.hpp"

namespace helio::cooking {
namespace {

/// libpng reports an error by jumping, so the functions that call it own nothing to destroy.
class PngReader {
 public:
  explicit PngReader(ByteSpan file) : in_(file) {
    HELIO_ASSERT(info_ != nullptr, "libpng did not start");
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // The caller has its own.
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<ImageHeader> header() {
    constexpr std::uint64_t densest = 8 * 1032;  // One bit a pixel, at deflate's best ratio.
    if (!read_info()) {
      return damaged();
    }
    const Extent size{png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    const bool palette = png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE;
    const bool keyed = png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
    return ImageHeader{.format = "png",
                       .size = size,
                       .channels = (palette ? 3 : png_get_channels(png_, info_)) + (keyed ? 1 : 0),
                       .bit_depth = palette ? 8 : png_get_bit_depth(png_, info_),
                       .least_bytes = pixel_count(size) / densest};
  }

  Status pixels(Image& image) { return read_info() && read_rows(image) ? Status() : damaged(); }

 private:
  [[nodiscard]] Failure damaged() const { return fail("the PNG is damaged: {}", problem_); }

  bool read_info() {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      return false;
    }
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // All but tRNS.
    png_read_info(png_, info_);
    return true;
  }

  bool read_rows(Image& image) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      return false;
    }
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const std::size_t row_size = std::size_t{4} * image.size.width;
    HELIO_ASSERT(png_get_rowbytes(png_, info_) == row_size, "libpng does not give 8-bit RGBA");
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t row = 0; row < image.size.height; ++row) {
        png_read_row(png_, &image.pixels[row * row_size], nullptr);
      }
    }
    return true;
  }

  static void on_read(png_structp png, png_bytep to, std::size_t size) {
    ByteReader& in = static_cast<PngReader*>(png_get_io_ptr(png))->in_;
    if (size > in.remaining()) {
      png_error(png, "it is cut short");
    }
    in.read_raw(to, size);
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->problem_ = message;
    png_longjmp(png, 1);
  }

  static void on_warning(png_structp /*png*/, png_const_charp /*about optional chunks*/) {}

  ByteReader in_;
  std::string problem_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

const ImageFormat png_format = {
    .recognises = [](std::string_view file) { return file.starts_with("\x89PNG"); },
    .read_header = [](ByteSpan file) { return PngReader(file).header(); },
    .read_pixels = [](ByteSpan file, SourceImage& image) { return PngReader(file).pixels(image); },
    .version = [] { return static_cast<int>(png_access_version_number()); }};

}  // namespace helio::cooking
