// Counts what the main view drew, from the GPU's own lists.
#pragma once

#include "helio/render/detail/frame_builder.hpp"

namespace helio::detail {

class DrawCounts {
 public:
  /// Adds the passes that read the lists back.
  static Result<DrawCounts> add_to(gpu::FrameGraph& graph, gpu::Device& device,
                                   const BuiltFrame& frame);
  /// Call once the frame has finished, and before the next is built.
  void fill_in(RenderStats& stats) const;

 private:
  const ViewInputs* view_ = nullptr;
  gpu::Buffer totals_;
  gpu::Buffer early_totals_;  ///< Empty without occlusion culling.
};

}  // namespace helio::detail
