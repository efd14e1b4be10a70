// The passes that find the light which reaches the camera.
#pragma once

#include "helio/render/detail/depth_passes.hpp"

namespace helio::detail {

/// What becomes of them, where the light has several a pixel.
enum class Samples : std::uint8_t { Resolved, Kept };

/// Shades what is solid, and then draws the sky, what is see-through, particles and lines. Gives
/// the light, with the exposure applied; or what else the camera is to show.
gpu::Resource add_surfaces(gpu::FrameGraph& graph, const ViewInputs& view, const ViewDepth& depth,
                           Samples samples);

}  // namespace helio::detail
