#pragma once

#include "helio/render/detail/draw_list.hpp"
#include "helio/scene/model_data.hpp"

namespace helio::detail {

/// A material, as an instance has it.
struct Finish {
  InstanceData instance;
  AlphaMode alpha_mode = AlphaMode::Opaque;
  bool textured = false;
  bool double_sided = false;
  bool placeholder = false;  ///< It is never tinted or faded.

  bool operator==(const Finish&) const = default;
};

/// One mesh with one material, before a node places and tints it.
struct Part {
  MeshName name;
  PlacedMesh mesh;
  Finish finish;
};

}  // namespace helio::detail
