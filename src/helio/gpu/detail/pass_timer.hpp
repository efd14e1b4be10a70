// Puts the GPU's time for each pass in the trace. The lengths are by the GPU's own clock, and a
// frame is shown as starting when it was recorded, or when the one before it ended.
#pragma once

#include "helio/gpu/frame_ring.hpp"
#include "helio/jobs/trace.hpp"

namespace helio::gpu::detail {

/// It does nothing unless the trace records, and the device has timestamps.
class PassTimer {
 public:
  explicit PassTimer(Trace* trace) : trace_(trace) {}

  Status begin(FrameRing& frame, std::size_t passes);
  /// Call after each pass.
  void mark(FrameRing& frame, std::string_view pass);
  void end(FrameRing& frame);

 private:
  void stamp(FrameRing& frame) const;

  Trace* trace_;
  Owned<VkQueryPool> stamps_;
  std::vector<std::string> passes_;
  std::shared_ptr<Duration> busy_until_ = std::make_shared<Duration>();
};

}  // namespace helio::gpu::detail
