// The table of materials that shaders read.
#pragma once

#include "helio/gpu/texture_table.hpp"
#include "helio/render/detail/part.hpp"

namespace helio::detail {

/// In the order of `MaterialData::maps`.
std::array<const TextureUse*, 5> uses_of(const Material& material);

/// Where the textures and UVs that a material samples are.
struct MaterialSources {
  /// As `uses_of`, in the texture table. None leaves that map out.
  std::array<std::optional<std::uint32_t>, 5> images;
  VkDeviceAddress buffer = 0;
  /// As in `DrawnModel::Mesh`. If there are none, the first set stands in.
  std::optional<std::int32_t> second_uvs;
};

class Materials {
 public:
  Materials(gpu::TextureTable& textures, float anisotropy)
      : textures_(textures), anisotropy_(anisotropy) {}

  /// Fills a row that `rows` has given.
  Result<Finish> write(std::uint32_t row, const Material& material, const MaterialSources& sources);

  gpu::Table<MaterialData> rows{"materials"};

 private:
  gpu::TextureTable& textures_;
  float anisotropy_;
};

}  // namespace helio::detail
