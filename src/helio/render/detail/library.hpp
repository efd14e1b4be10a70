// The meshes, materials and textures on the GPU. Each is loaded when it is first drawn, and stays.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "helio/asset/asset_store.hpp"
#include "helio/gpu/resident_buffer.hpp"
#include "helio/gpu/texture_table.hpp"
#include "helio/render/detail/shader_data.hpp"
#include "helio/render/detail/shape_mesh.hpp"

namespace helio::detail {

/// One mesh with one material, before a node places and tints it.
struct Part {
  MeshData mesh;
  InstanceData instance;
  AlphaMode alpha_mode = AlphaMode::Opaque;
  bool textured = false;
  bool double_sided = false;
};

/// The library in one frame's graph.
struct LibraryResources {
  gpu::Resource vertices;
  gpu::Resource indices;
  gpu::Resource second_uvs;
  gpu::Resource materials;
  std::vector<gpu::Use> new_textures;
  VkDescriptorSet textures = nullptr;
};

class Library {
 public:
  /// An asset that cannot be loaded is one fault in `log`. A model is then not drawn, and a texture
  /// is left out of its material.
  Library(AssetStore& assets, Log& log, gpu::TextureTable& textures, float anisotropy)
      : assets_(assets), log_(log), textures_(textures), anisotropy_(anisotropy) {}

  /// They last as long as the library. O(log models) once loaded.
  std::span<const Part> parts_of(Guid model);
  /// With the shape's size and material.
  Part part_of(const Shape& shape);

  Result<LibraryResources> upload(gpu::FrameGraph& graph, gpu::FrameRing& frame);

 private:
  /// Gives the whole as one mesh, without bounds.
  MeshData add_geometry(std::span<const PackedVertex> vertices,
                        std::span<const std::uint32_t> indices);
  /// Gives a part with no mesh.
  Part add_material(const Material& material);
  /// If the part's material needs them, gives it a copy of the material that says where they are.
  void add_second_uvs(Part& part, std::span<const Vec2> uvs);
  Result<std::vector<Part>> load_model(Guid model);
  Result<std::uint32_t> load_texture(Guid texture);
  std::optional<MapData> map_for(const TextureUse& use);

  /// The value, or none after reporting the error.
  template <class T>
  std::optional<T> reported(Result<T> result);

  AssetStore& assets_;
  Log& log_;
  gpu::TextureTable& textures_;
  float anisotropy_;

  gpu::ResidentBuffer vertices_{"vertices", VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
  gpu::ResidentBuffer indices_{"indices", VK_BUFFER_USAGE_INDEX_BUFFER_BIT};
  gpu::ResidentBuffer second_uvs_{"second UVs", VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  gpu::Table<MaterialData> materials_{"materials"};

  std::map<Guid, std::vector<Part>> models_;
  std::map<Guid, std::optional<std::uint32_t>> images_;
  std::map<ShapeForm, MeshData> shape_meshes_;
  std::map<Guid, Part> shape_materials_;  ///< By texture.
};

}  // namespace helio::detail
