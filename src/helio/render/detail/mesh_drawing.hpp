// What every pass that draws meshes has in common.
#pragma once

#include "helio/render/detail/culling.hpp"

namespace helio::detail {

/// Those of `Toolkit::depth_layout`, with which the shading layout starts.
gpu::Bindings mesh_bindings(const ViewInputs& view, const gpu::Binding& instances);
/// Adds what drawing with `bindings` reads.
void add_mesh_uses(std::vector<gpu::Use>& uses, const ViewInputs& view, const Visible& visible,
                   const gpu::Bindings& bindings);

/// Null to leave the surface out.
using ChoosePipeline = const gpu::Pipeline* (*)(const Program& program, Surface surface);

struct MeshDraws {
  std::span<const Run> runs;  ///< Of the view's.
  ChoosePipeline pipeline = nullptr;
  std::uint32_t list = 0;
  std::uint32_t vantage = 0;
};

/// For a shadow both sides of every triangle are drawn, so that a leaf or an open mesh casts
/// however it is turned.
void draw_meshes(const gpu::Commands& commands, const ViewInputs& view, const Visible& visible,
                 const MeshDraws& draws);

}  // namespace helio::detail
