// Fonts and themes.
#include "helio/cook/importer.hpp"
#include "helio/core/json.hpp"
#include "helio/core/serialize.hpp"
#include "helio/ui/font.hpp"
#include "helio/ui/theme.hpp"

namespace helio::cooking {
namespace {

/// The file is laid out to be used in place already.
Status import_font(Import& import) {
  HELIO_TRY(ui::Font::open(import.source()));
  return import.emit({}, asset_type::font, import.source());
}

Result<Value> inspect_font(const Inspection& inspection) {
  const auto font = HELIO_TRY(ui::Font::open(inspection.source));
  return Value::Object{{"family", font->family()}, {"glyphs", font->glyph_count()}};
}

Status import_theme(Import& import) {
  std::set<Guid> dependencies;
  const auto resolve = [&](Guid guid, std::string_view path,
                           std::string_view type) -> Result<Guid> {
    return *dependencies.insert(HELIO_TRY(import.resolve_own({guid, path, type})).guid).first;
  };
  Value document = HELIO_TRY(parse_json(as_text(import.source()), {}));
  const Bytes cooked = HELIO_TRY(ui::cook_theme(std::move(document), {.asset = resolve}));
  return import.emit({}, asset_type::theme, cooked, dependencies);
}

}  // namespace

Importer font_importer() {
  return {.type = asset_type::font,
          .matches = {".ttf", ".otf", ".ttc"},
          .version = "1",
          .run = import_font,
          .inspect = inspect_font};
}

Importer theme_importer() {
  return {.type = asset_type::theme,
          .matches = {".theme"},
          .version = text("1 {}", fingerprint(type_of<ui::Style>())),
          .run = import_theme};
}

}  // namespace helio::cooking
