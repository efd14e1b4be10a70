// The line round an editor's selection, which shows through whatever is in front of it.
#pragma once

#include "helio/render/detail/view_inputs.hpp"

namespace helio::detail {

/// `instances` are ids in `draws`. Gives the next version of `picture`.
Result<gpu::Resource> add_outline(gpu::FrameGraph& graph, gpu::FrameRing& frame,
                                  const ViewInputs& view, const DrawList& draws,
                                  const std::vector<std::uint32_t>& instances,
                                  gpu::Resource picture, gpu::Region region);

}  // namespace helio::detail
