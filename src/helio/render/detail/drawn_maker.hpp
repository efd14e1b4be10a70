// Makes `Form::Drawn`: a model or a texture on the GPU, of which the CPU keeps no vertex or texel;
// a material, read; and a shader, as pipelines.
#pragma once

#include "helio/asset/made.hpp"
#include "helio/gpu/uploader.hpp"
#include "helio/render/detail/shader_data.hpp"
#include "helio/render/detail/toolkit.hpp"
#include "helio/scene/material_asset.hpp"
#include "helio/scene/skinning.hpp"
#include "helio/scene/texture_data.hpp"

namespace helio::detail {

// Each ends its charge before its room becomes spare, so that no byte is counted twice.

struct DrawnTexture final : Made {
  ~DrawnTexture() override { charge = {}; }

  gpu::PooledTexture image;
};

struct DrawnModel final : Made {
  struct Mesh {
    PlacedMesh place;
    VertexGrid grid;
    VkDeviceAddress second_uvs = 0;  ///< As an instance has it.
    Topology topology = Topology::Triangles;
    bool unlit = false;
    // If it has a skin or morph targets.
    DeformJob job;  ///< With what is the same in every frame.
    PoseBounds pose_bounds;
    bool faceted = false;
  };

  ~DrawnModel() override { charge = {}; }

  gpu::Room geometry;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<ModelPart> parts;  ///< Those that have indices.
};

struct DrawnMaterial final : Made {
  MaterialAsset asset;
};

/// For any thread. What it makes is charged to `ledger`, and must not outlive it.
class DrawnMaker {
 public:
  /// The blocks that small things share, and the uploads under way, are small beside `budget`.
  DrawnMaker(gpu::Device& device, Ledger& ledger, std::int64_t budget);

  Result<std::shared_ptr<Made>> make(const MakeRequest& request, const Toolkit& kit);
  Result<std::shared_ptr<DrawnModel>> make(const ModelData& model, int level);
  Result<std::shared_ptr<DrawnTexture>> make(const TextureData& texture, int level);

  /// Blocks until nothing is in transit.
  void finish_uploads() { uploader_.finish(); }
  /// The device memory that it has, by the allocator's own count.
  [[nodiscard]] std::size_t allocated() const {
    return geometry_.allocated() + images_.allocated() + staging_.allocated();
  }

 private:
  struct Transfer;

  Result<std::shared_ptr<Transfer>> stage(std::size_t size, std::shared_ptr<const Made> target);

  Ledger& ledger_;
  gpu::MemoryPool geometry_;
  gpu::MemoryPool images_;
  gpu::MemoryPool staging_;
  gpu::Uploader uploader_;
};

}  // namespace helio::detail
