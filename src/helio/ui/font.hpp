// One face of a TrueType or OpenType file: HarfBuzz shapes with it, and FreeType draws it.
#pragma once

#include <memory>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/core/math.hpp"

// NOLINTBEGIN(readability-identifier-naming): these are FreeType's and HarfBuzz's.
struct FT_FaceRec_;
struct FT_LibraryRec_;
struct hb_font_t;
// NOLINTEND(readability-identifier-naming)

namespace helio::ui {

/// Roboto Medium, which is in the program.
ByteSpan default_font_file();

struct GlyphImage {
  glm::ivec2 corner{0};  ///< From the pen to its top left, with Y down.
  glm::ivec2 size{0};
};

/// For one thread at a time.
class Font {
 public:
  /// `file` must last for as long as `owner` does. Errors name no file.
  static Result<std::shared_ptr<Font>> open(ByteSpan file, std::shared_ptr<const void> owner = {});

  /// The same for the same file.
  [[nodiscard]] std::uint64_t id() const { return id_; }
  [[nodiscard]] std::string_view family() const;
  [[nodiscard]] std::size_t glyph_count() const;
  [[nodiscard]] bool has(char32_t character) const;
  /// Its lengths are in `units_per_em`.
  [[nodiscard]] hb_font_t* shaper() const { return shaper_.get(); }
  [[nodiscard]] float units_per_em() const;

  /// Appends the glyph's coverage, top row first, at `size` pixels to the em and with the pen
  /// `shift` of a pixel to the right. One that cannot be drawn has no size.
  GlyphImage draw(std::uint32_t glyph, float size, float shift, Bytes& coverage) const;

 private:
  std::shared_ptr<const void> owner_;
  std::shared_ptr<FT_LibraryRec_> library_;  ///< It closes the face.
  FT_FaceRec_* face_ = nullptr;
  std::shared_ptr<hb_font_t> shaper_;
  std::uint64_t id_ = 0;
};

}  // namespace helio::ui
