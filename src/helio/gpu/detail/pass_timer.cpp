#include "helio/gpu/detail/pass_timer.hpp"

namespace helio::gpu::detail {

Status PassTimer::begin(FrameRing& frame, std::size_t passes) {
  Device& device = frame.device();
  if (trace_ == nullptr || !trace_->recording() ||
      device.limits().timestampComputeAndGraphics == VK_FALSE) {
    return {};
  }
  const VkQueryPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                   .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                   .queryCount = static_cast<std::uint32_t>(passes + 1)};
  stamps_ = HELIO_TRY(device.make(vkCreateQueryPool, vkDestroyQueryPool, info));
  vkCmdResetQueryPool(frame.commands(), stamps_.get(), 0, info.queryCount);
  stamp(frame);
  return {};
}

void PassTimer::mark(FrameRing& frame, std::string_view pass) {
  if (stamps_.get() != nullptr) {
    passes_.emplace_back(pass);
    stamp(frame);
  }
}

void PassTimer::stamp(FrameRing& frame) const {
  vkCmdWriteTimestamp2(frame.commands(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, stamps_.get(),
                       count_of(passes_));
}

void PassTimer::end(FrameRing& frame) {
  if (stamps_.get() == nullptr) {
    return;
  }
  Device& device = frame.device();
  device.defer([&device, trace = trace_, stamps = stamps_.get(),
                passes = std::exchange(passes_, {}), busy_until = busy_until_,
                recorded = monotonic_time(), number = frame.number()] {
    std::vector<std::uint64_t> ticks(passes.size() + 1);
    if (vkGetQueryPoolResults(device.handle(), stamps, 0, count_of(ticks),
                              std::span(ticks).size_bytes(), ticks.data(), sizeof(std::uint64_t),
                              VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
      return;
    }
    Duration& now = *busy_until = std::max(*busy_until, recorded);
    for (std::size_t pass = 0; pass < passes.size(); ++pass) {
      const auto taken = static_cast<double>(std::max(ticks[pass + 1], ticks[pass]) - ticks[pass]);
      const Duration length(std::llround(taken * device.limits().timestampPeriod));
      trace->add_gpu_scope(passes[pass], static_cast<std::int64_t>(number), now, length);
      now += length;
    }
  });
  stamps_ = {};  // Which destroys it after that.
}

}  // namespace helio::gpu::detail
