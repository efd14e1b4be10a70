#pragma once

#include "helio/render/detail/draw_list.hpp"
#include "helio/scene/model_data.hpp"

namespace helio::detail {

/// A material, as an instance has it.
struct Finish {
  InstanceData instance;  ///< All but what comes from the mesh and its place.
  std::uint32_t program = 0;
  AlphaMode alpha_mode = AlphaMode::Opaque;
  bool textured = false;
  bool double_sided = false;
  bool placeholder = false;  ///< It is never tinted, faded or replaced.

  bool operator==(const Finish&) const = default;
};

/// What an instance takes from its part, beside the finish.
struct PartForm {
  Affine transform;
  VertexGrid grid;
  VkDeviceAddress second_uvs = 0;   ///< Zero if it has none.
  std::uint32_t material_name = 0;  ///< That a node's `Materials` knows it by.
  Topology topology = Topology::Triangles;
  std::uint32_t flags = 0;  ///< For the instance.

  bool operator==(const PartForm&) const = default;
};

/// One mesh with one material, before a node places and tints it.
struct Part {
  MeshName name;
  PlacedMesh mesh;
  PartForm form;
  Finish finish;
};

}  // namespace helio::detail
