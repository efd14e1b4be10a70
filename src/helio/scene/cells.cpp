#include "helio/scene/cells.hpp"

#include <algorithm>
#include <cmath>

namespace helio {

CellPlace cell_at(Vec3 point, float size) {
  const auto index = [&](float along) {
    constexpr float outermost = 1e9F;
    const float cell = std::floor(along / size);
    return std::isnan(cell) ? 0
                            : static_cast<std::int32_t>(std::clamp(cell, -outermost, outermost));
  };
  return {index(point.x), index(point.z)};
}

float ground_distance(const Box& box, Vec3 point) {
  const Vec3 outside = glm::max(glm::max(box.min - point, point - box.max), 0.0F);
  return std::sqrt(outside.x * outside.x + outside.z * outside.z);
}

void describe(Description<CellSettings>& type) {
  constexpr FieldOptions length{.min = 1, .max = 1e6, .unit = "m"};
  type.field("size", &CellSettings::size, "Of a cell's side.", length)
      .field("load_radius", &CellSettings::load_radius, "A nearer cell is loaded.", length)
      .field("unload_radius", &CellSettings::unload_radius, "A farther cell is unloaded.", length)
      .field("stand_in_radius", &CellSettings::stand_in_radius,
             "A nearer cell that is not loaded shows its stand-in.",
             {.min = 0, .max = 1e6, .unit = "m"});
}

void describe(Description<Observer>& type) {
  type.doc("Cells of a streaming scene load round this node, as they do round the active camera.")
      .field("reach", &Observer::reach, "Multiplies the scene's radii.", {.min = 0.01, .max = 4});
}

}  // namespace helio
