// The tables of materials, and of their shaders' parameters, that shaders read.
#pragma once

#include "helio/gpu/texture_table.hpp"
#include "helio/render/detail/part.hpp"
#include "helio/scene/shader_asset.hpp"

namespace helio::detail {

/// For each of `texture_slots`, an image of the texture table. None leaves that map out.
using MaterialImages = std::array<std::optional<std::uint32_t>, texture_slots.size()>;

class MaterialTable {
 public:
  MaterialTable(gpu::TextureTable& textures, float anisotropy)
      : textures_(textures), anisotropy_(anisotropy) {}

  /// Fills a row that `rows` has given.
  Result<Finish> write(std::uint32_t row, const Material& material, const MaterialImages& images);
  /// In the texture table.
  Result<std::uint32_t> sampler_for(const TextureUse& use);

  gpu::Table<MaterialData> rows{"materials"};
  gpu::Table<ParameterValues> parameters{"parameters"};

 private:
  gpu::TextureTable& textures_;
  float anisotropy_;
};

}  // namespace helio::detail
