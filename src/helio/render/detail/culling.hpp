// The compute passes that find what a view and its shadows see, at which levels of detail, and
// which lights reach each cluster.
#pragma once

#include "helio/render/detail/view_inputs.hpp"

namespace helio::detail {

/// One or more lists of indirect draws.
struct Visible {
  gpu::Resource draws;
  gpu::Resource totals;     ///< A `RunTotals` for each run of each list.
  gpu::Resource instances;  ///< By `gl_InstanceIndex`.
  // In each list.
  std::uint32_t slots = 0;
  std::uint32_t runs = 0;
};

/// As many as the lists for shadows have room for, with the camera's.
std::uint32_t most_vantages(const gpu::Device& device, const DrawResources& list);

/// One list, of all that is in the camera's frustum.
Visible cull_to_frustum(gpu::FrameGraph& graph, const ViewInputs& view);
/// A list of solid draws for each vantage but the camera's.
Visible cull_for_shadows(gpu::FrameGraph& graph, const ViewInputs& view);

// Occlusion culling, in two phases. `seen` has 64 bits for each chunk, which say what the view saw
// in the frame before. Wrong ones cost only time.
/// One list, of the solid draws in the frustum that were seen then.
Visible cull_early(gpu::FrameGraph& graph, const ViewInputs& view, gpu::Resource seen);
/// `depth` has those. The first list is of all that it does not hide, and the second of those among
/// them that it lacks. It leaves `seen` as the next frame needs it.
Visible cull_late(gpu::FrameGraph& graph, const ViewInputs& view, gpu::Resource seen,
                  gpu::Resource depth);

gpu::Resource cull_lights(gpu::FrameGraph& graph, const ViewInputs& view);

}  // namespace helio::detail
