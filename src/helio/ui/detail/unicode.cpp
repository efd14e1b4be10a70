#include "helio/ui/detail/unicode.hpp"

#include <memory>

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/ustring.h>

#include "helio/core/error.hpp"

namespace helio::ui {
namespace {

constexpr UChar32 replacement_character = 0xFFFD;

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): ICU is given each length.
std::int32_t length_of(const auto& text) {
  return static_cast<std::int32_t>(text.size());
}

std::vector<std::size_t> bounds_in(std::u16string_view text, UBreakIteratorType type) {
  UErrorCode error = U_ZERO_ERROR;
  const std::unique_ptr<UBreakIterator, void (*)(UBreakIterator*)> bounds(
      ubrk_open(type, "", text.data(), length_of(text), &error), ubrk_close);
  HELIO_ASSERT(U_SUCCESS(error), u_errorName(error));
  std::vector<std::size_t> places;
  for (std::int32_t at = ubrk_first(bounds.get()); at != UBRK_DONE; at = ubrk_next(bounds.get())) {
    places.push_back(at);
  }
  return places;
}

}  // namespace

std::u16string to_utf16(std::string_view utf8) {
  std::u16string utf16(utf8.size(), 0);
  std::int32_t length = 0;
  UErrorCode error = U_ZERO_ERROR;
  u_strFromUTF8WithSub(utf16.data(), length_of(utf16), &length, utf8.data(), length_of(utf8),
                       replacement_character, nullptr, &error);
  utf16.resize(length);
  return utf16;
}

std::string to_utf8(std::u16string_view utf16) {
  std::string utf8(3 * utf16.size(), 0);
  std::int32_t length = 0;
  UErrorCode error = U_ZERO_ERROR;
  u_strToUTF8WithSub(utf8.data(), length_of(utf8), &length, utf16.data(), length_of(utf16),
                     replacement_character, nullptr, &error);
  utf8.resize(length);
  return utf8;
}

std::vector<std::size_t> character_bounds(std::u16string_view text) {
  return bounds_in(text, UBRK_CHARACTER);
}

std::vector<std::size_t> line_bounds(std::u16string_view text) {
  return bounds_in(text, UBRK_LINE);
}

Directions directions_of(std::u16string_view text) {
  if (text.empty()) {
    return {};
  }
  UErrorCode error = U_ZERO_ERROR;
  const std::unique_ptr<UBiDi, void (*)(UBiDi*)> bidi(ubidi_open(), ubidi_close);
  ubidi_setPara(bidi.get(), text.data(), length_of(text), UBIDI_DEFAULT_LTR, nullptr, &error);
  const UBiDiLevel* const levels = ubidi_getLevels(bidi.get(), &error);
  HELIO_ASSERT(U_SUCCESS(error), u_errorName(error));
  return {{levels, levels + text.size()}, ubidi_getParaLevel(bidi.get()) % 2 != 0};
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

std::vector<std::int32_t> visual_order(const std::vector<std::uint8_t>& levels) {
  std::vector<std::int32_t> order(levels.size());
  ubidi_reorderVisual(levels.data(), length_of(levels), order.data());
  return order;
}

}  // namespace helio::ui
