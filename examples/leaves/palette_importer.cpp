// Makes GIMP's palettes assets. The exported game has the cooked colours, and none of this code.
#include <sstream>

#include "helio/cook/game_importers.hpp"
#include "helio/core/convert.hpp"
#include "leaves.hpp"

namespace leaves {
namespace {

using namespace helio;

/// What `x.gpl.meta` can say, and the inspector shows.
struct PaletteSettings {
  float brightness = 1;
};

void describe(Description<PaletteSettings>& type) {
  type.field("brightness", &PaletteSettings::brightness, "Multiplies each colour.", {.min = 0});
}

Status import_palette(cooking::Import& import) {
  std::istringstream file{std::string(as_text(import.source()))};
  std::vector<Vec3> colors;
  Place place;
  for (std::string line; ++place.line, std::getline(file, line);) {
    std::istringstream words(line);
    glm::ivec3 color;
    if (!(words >> color.r)) {
      continue;  // The header, or a comment.
    }
    if (!(words >> color.g >> color.b) || color != glm::clamp(color, 0, 255)) {
      return fail_at({}, place, "a colour is three numbers from 0 to 255");
    }
    const Vec3 encoded = Vec3(color) / 255.0F;
    const Vec3 linear(srgb_to_linear(encoded.r), srgb_to_linear(encoded.g),
                      srgb_to_linear(encoded.b));
    colors.push_back(linear * import.settings<PaletteSettings>().brightness);
  }
  if (colors.empty()) {
    return fail("the palette has no colours");
  }
  ByteWriter cooked;
  cooked.write_array<Vec3>(colors);
  return import.emit({}, palette_type, cooked.bytes());
}

}  // namespace
}  // namespace leaves

std::vector<helio::cooking::Importer> helio::cooking::game_importers() {
  return {{.type = leaves::palette_type,
           .matches = {".gpl"},
           .version = "1",
           .settings = &type_of<leaves::PaletteSettings>(),
           .run = leaves::import_palette}};
}
