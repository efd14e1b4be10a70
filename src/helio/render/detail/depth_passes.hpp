// The passes that draw only depth, from the camera and from the lights, and what is made of it.
#pragma once

#include "helio/render/detail/culling.hpp"

namespace helio::detail {

struct ViewDepth {
  gpu::Resource buffer;     ///< Of all that is solid.
  gpu::Resource in_metres;  ///< The same, with one sample a pixel, for shaders to read.
  Visible visible;          ///< Its first list is what must be shaded.
  /// With occlusion culling, `buffer` was drawn from this and from the second list of `visible`.
  std::optional<Visible> early;
};

/// `seen` is as for `cull_early`, or none for no occlusion culling.
ViewDepth add_depth(gpu::FrameGraph& graph, const ViewInputs& view,
                    std::optional<gpu::Resource> seen);
gpu::Resource add_ambient_occlusion(gpu::FrameGraph& graph, const ViewInputs& view,
                                    gpu::Resource depth_in_metres);

struct ShadowMaps {
  gpu::Resource sun;
  gpu::Resource lamps;
};

ShadowMaps add_shadows(gpu::FrameGraph& graph, const ViewInputs& view);

}  // namespace helio::detail
