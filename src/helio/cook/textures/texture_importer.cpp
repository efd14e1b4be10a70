// An image file is cooked once for each use that is made of it. A model takes colour from the file
// itself, and other uses from its parts `#data` and `#normal`, which it requests.
#include "helio/cook/importer.hpp"
#include "helio/cook/textures/build_texture.hpp"
#include "helio/cook/textures/choose_format.hpp"

namespace helio::cooking {

void describe(Description<TextureCompression>& type) {
  type.choices({"auto", "compact", "high", "none"});
}

namespace {

enum class UsageSetting : std::uint8_t { Auto, Color, Data, Normal };

struct TextureSettings {
  UsageSetting usage = UsageSetting::Auto;
  std::int32_t max_size = max_texture_side;
  TextureCompression compression = TextureCompression::Auto;
  float alpha_cutoff = 0;
};

void describe(Description<UsageSetting>& type) {
  type.choices({"auto", "color", "data", "normal"});
}

void describe(Description<TextureSettings>& type) {
  type.field(
          "usage", &TextureSettings::usage,
          "What its values mean. `auto` is colour, unless models use it only for something else.")
      .field("max_size", &TextureSettings::max_size, "It is halved until no side is longer.",
             {.min = 1, .max = max_texture_side})
      .field("compression", &TextureSettings::compression,
             "`auto` is `compact`, but spares small images, pixel art and palettes. `high` has BC7 "
             "in place of BC1.")
      .field("alpha_cutoff", &TextureSettings::alpha_cutoff,
             "Each mip keeps the share of texels that have this alpha. With 0 it is that of the "
             "masked materials that use the image, if there are any.",
             {.min = 0, .max = 1});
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

/// Where materials differ, the highest of their cutoffs, which would thin the image most.
float own_cutoff(float setting, const std::set<std::string>& requested) {
  float highest = 0;
  for (const std::string& request : requested) {
    highest = std::max(highest, requested_cutoff(request));
  }
  return setting > 0 ? setting : highest;
}

Status import_texture(Import& import) {
  const auto& settings = import.settings<TextureSettings>();
  const SourceImage image = HELIO_TRY(decode_image(import.source()));
  const std::set<std::string> requested = import.requested_parts();
  const TextureUsage own = own_usage(settings.usage, requested);
  for (const TextureUsage usage : {TextureUsage::Color, TextureUsage::Data, TextureUsage::Normal}) {
    const std::string part(name_of(usage));
    const bool as_part = usage != TextureUsage::Color && requested.contains(part);
    if (usage != own && !as_part) {
      continue;
    }
    const TextureOptions options{.usage = usage,
                                 .alpha_cutoff = own_cutoff(settings.alpha_cutoff, requested),
                                 .max_side = static_cast<std::uint32_t>(settings.max_size),
                                 .compression = settings.compression};
    const Bytes cooked = build_texture(image, options, import.jobs());
    if (usage == own) {
      HELIO_TRY(import.emit_texture({}, cooked, mean_color(image)));
    }
    if (as_part) {
      HELIO_TRY(import.emit(part, asset_type::texture, cooked));
    }
  }
  return {};
}

Result<Value> inspect_texture(const Inspection& inspection) {
  const ImageHeader header = HELIO_TRY(read_image_header(inspection.source));
  const SourceImage image = HELIO_TRY(decode_image(inspection.source));
  Value facts;
  facts.set("width", image.size.width);
  facts.set("height", image.size.height);
  facts.set("format", header.format);
  facts.set("channels", header.channels);
  facts.set("bit_depth", header.bit_depth);
  facts.set("has_alpha", !is_opaque(image));
  facts.set("high_range", image.high_range);
  return facts;
}

}  // namespace

Importer texture_importer() {
  return {.type = asset_type::texture,
          .matches = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".tga", ".ppm", ".pgm", ".pnm",
                      ".hdr"},
          .version = text("3 {} {}", texture_builder_version, decoder_versions()),
          .settings = &type_of<TextureSettings>(),
          .run = import_texture,
          .inspect = inspect_texture,
          .memory = texture_memory};
}

}  // namespace helio::cooking
