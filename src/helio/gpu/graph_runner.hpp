// Records frame graphs.
#pragma once

#include "helio/gpu/commands.hpp"
#include "helio/gpu/detail/pass_timer.hpp"
#include "helio/gpu/detail/transients.hpp"

namespace helio::gpu {

class GraphRunner {
 public:
  /// While `trace` records, it gets the GPU's time for each pass, once the frame has finished. It
  /// must outlive the device.
  explicit GraphRunner(Trace* trace = nullptr) : timer_(trace) {}

  /// Plans the graph and records it into the frame that has begun.
  Result<FramePlan> run(const FrameGraph& graph, FrameRing& frame);

 private:
  detail::Transients transients_;
  detail::PassTimer timer_;
};

}  // namespace helio::gpu
