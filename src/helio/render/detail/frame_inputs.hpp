#pragma once

#include "helio/gpu/commands.hpp"
#include "helio/render/detail/draw_list.hpp"

namespace helio::detail {

/// What the passes of one frame work from. It must last until the graph has been recorded.
struct FrameInputs {
  Extent size;
  std::uint32_t cascade_count = 0;
  // The parts of `FrameSetup`.
  gpu::Slice data;
  gpu::Slice frustums;
  gpu::Slice lights;
  // What the scene has on the GPU. Its images and geometry are ready, and outside the graph.
  VkDescriptorSet textures = nullptr;
  gpu::Resource materials;
  DrawResources draws;
};

}  // namespace helio::detail
