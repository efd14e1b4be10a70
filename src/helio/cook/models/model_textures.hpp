#pragma once

#include "helio/cook/importer.hpp"
#include "helio/cook/models/model_plan.hpp"
#include "helio/cook/textures/build_texture.hpp"

namespace helio::cooking {

/// An image, and one use that the model's meshes make of it.
struct WantedTexture {
  std::size_t image = 0;
  TextureUsage usage = TextureUsage::Color;
  float alpha_cutoff = 0;  ///< That of the first masked material that has it as its base colour.
  std::string part;        ///< Empty unless it is embedded.
};

std::vector<WantedTexture> wanted_textures(const ModelPlan& plan);

/// Records that an image cannot be used. That fails a glTF file. The other formats name files on
/// the artist's machine, in any format, so there it is a warning.
Status image_fault(SourceModel& model, std::size_t image, std::string_view cause);

Naming naming_in(ModelFormat format);

/// Fills in the textures of the materials that meshes use. An image in another file is that file's
/// asset, shared with whatever else uses it. An embedded one is cooked as a part of this file.
Status import_textures(Import& import, ModelPlan& plan);

}  // namespace helio::cooking
