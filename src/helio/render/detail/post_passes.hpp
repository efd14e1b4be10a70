// From a view's light to its picture: anti-aliasing, users' passes, bloom, tone mapping and sRGB.
#pragma once

#include "helio/render/detail/view_inputs.hpp"

namespace helio::detail {

struct Destination {
  gpu::Resource image;  ///< The version to write.
  gpu::Region region;   ///< It may be larger than the view.
};

/// `smooth_edges` is for light that was drawn with one sample a pixel.
void add_post_passes(gpu::FrameGraph& graph, const ViewInputs& view, gpu::Resource light,
                     gpu::Resource depth_in_metres, bool smooth_edges, const Destination& to);

}  // namespace helio::detail
