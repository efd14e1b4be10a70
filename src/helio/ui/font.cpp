#include "helio/ui/font.hpp"

#include <freetype/freetype.h>
#include <hb.h>

#include "helio/core/hash.hpp"

namespace helio::ui {

Result<std::shared_ptr<Font>> Font::open(ByteSpan file, std::shared_ptr<const void> owner) {
  auto font = std::make_shared<Font>();
  font->owner_ = std::move(owner);
  font->id_ = hash_bytes(file);
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) {
    return fail("FreeType cannot start");
  }
  font->library_.reset(library, FT_Done_FreeType);

  const std::string_view bytes = as_text(file);
  hb_blob_t* const blob = hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()),
                                         HB_MEMORY_MODE_READONLY, nullptr, nullptr);
  hb_face_t* const face = hb_face_create(blob, 0);
  font->shaper_.reset(hb_font_create(face), hb_font_destroy);
  const unsigned glyphs = hb_face_get_glyph_count(face);
  hb_face_destroy(face);
  hb_blob_destroy(blob);

  if (glyphs == 0 || FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.data()),
                                        std::ssize(file), 0, &font->face_) != 0) {
    return fail("this is not a TrueType or OpenType font, or it is damaged");
  }
  if (!FT_IS_SCALABLE(font->face_)) {
    return fail("this font has only bitmaps, and helio draws outlines");
  }
  return font;
}

std::string_view Font::family() const {
  return face_->family_name != nullptr ? face_->family_name : "";
}

std::size_t Font::glyph_count() const {
  return face_->num_glyphs;
}

bool Font::has(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(shaper(), character, &glyph) != 0;
}

float Font::units_per_em() const {
  return static_cast<float>(hb_face_get_upem(hb_font_get_face(shaper())));
}

GlyphImage Font::draw(std::uint32_t glyph, float size, float shift, Bytes& coverage) const {
  FT_Vector pen{std::lround(shift * 64), 0};
  FT_Set_Transform(face_, nullptr, &pen);
  // Light hinting moves only heights, so the advances that HarfBuzz gives still hold.
  if (FT_Set_Char_Size(face_, 0, std::lround(size * 64), 72, 72) != 0 ||
      FT_Load_Glyph(face_, glyph, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
    return {};
  }
  const FT_Bitmap& bitmap = face_->glyph->bitmap;
  for (std::ptrdiff_t row = 0; row < bitmap.rows; ++row) {
    coverage.append_range(
        std::as_bytes(std::span(bitmap.buffer + row * bitmap.pitch, bitmap.width)));
  }
  return {{face_->glyph->bitmap_left, -face_->glyph->bitmap_top}, {bitmap.width, bitmap.rows}};
}

}  // namespace helio::ui
