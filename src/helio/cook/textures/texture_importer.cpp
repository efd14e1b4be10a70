// An image file is cooked once for each use that is made of it. A model takes colour from the file
// itself, and other uses from its parts `#data` and `#normal`, which it requests.
#include "helio/cook/importer.hpp"
#include "helio/cook/textures/build_texture.hpp"
#include "helio/cook/textures/decode_image.hpp"

namespace helio::cooking {
namespace {

enum class UsageSetting : std::uint8_t { Auto, Color, Data, Normal };

struct TextureSettings {
  UsageSetting usage = UsageSetting::Auto;
  std::int32_t max_size = max_texture_side;
};

void describe(Description<UsageSetting>& type) {
  type.choices({"auto", "color", "data", "normal"});
}

void describe(Description<TextureSettings>& type) {
  type.field(
          "usage", &TextureSettings::usage,
          "What its values mean. `auto` is colour, unless models use it only for something else.")
      .field("max_size", &TextureSettings::max_size, "It is halved until no side is longer.",
             {.min = 1, .max = max_texture_side});
}

TextureUsage own_usage(UsageSetting setting, const std::set<std::string>& requested) {
  if (setting != UsageSetting::Auto) {
    return static_cast<TextureUsage>(std::to_underlying(setting) - 1);
  }
  for (const TextureUsage usage : {TextureUsage::Color, TextureUsage::Data, TextureUsage::Normal}) {
    if (requested.contains(std::string(name_of(usage)))) {
      return usage;
    }
  }
  return TextureUsage::Color;
}

Status import_texture(Import& import) {
  const auto& settings = import.settings<TextureSettings>();
  const Image image = HELIO_TRY(decode_image(import.source()));
  const std::set<std::string> requested = import.requested_parts();
  const TextureUsage own = own_usage(settings.usage, requested);
  for (const TextureUsage usage : {TextureUsage::Color, TextureUsage::Data, TextureUsage::Normal}) {
    const std::string part(name_of(usage));
    const bool as_part = usage != TextureUsage::Color && requested.contains(part);
    if (usage != own && !as_part) {
      continue;
    }
    const Bytes cooked = build_texture(
        image, {.usage = usage, .max_side = static_cast<std::uint32_t>(settings.max_size)},
        import.jobs());
    if (usage == own) {
      HELIO_TRY(import.emit({}, asset_type::texture, cooked));
    }
    if (as_part) {
      HELIO_TRY(import.emit(part, asset_type::texture, cooked));
    }
  }
  return {};
}

}  // namespace

Importer texture_importer() {
  return {.type = asset_type::texture,
          .matches = {".png", ".jpg", ".jpeg"},
          .version = text("1 {} {}", texture_builder_version, decoder_versions()),
          .settings = &type_of<TextureSettings>(),
          .run = import_texture};
}

}  // namespace helio::cooking
