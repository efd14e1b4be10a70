// What follows from a frame graph: which passes run and in what order, the barriers between them,
// and where in memory each transient resource lies. It needs no device.
#pragma once

#include <functional>
#include <vector>

#include "helio/gpu/frame_graph.hpp"

namespace helio::gpu {

/// A resource's first barrier in a frame waits for all earlier work, which covers both the frame
/// before and whatever had its memory last.
struct Barrier {
  std::uint32_t resource = 0;
  VkPipelineStageFlags2 from_stages = 0;
  VkAccessFlags2 from_access = 0;
  VkPipelineStageFlags2 to_stages = 0;
  VkAccessFlags2 to_access = 0;
  VkImageLayout from_layout = VK_IMAGE_LAYOUT_UNDEFINED;
  VkImageLayout to_layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

struct Step {
  std::size_t pass = 0;
  std::vector<Barrier> barriers;  ///< They come before the pass.
};

/// A transient resource that some step uses.
struct Transient {
  std::uint32_t resource = 0;
  VkFlags usage = 0;
  std::size_t first_step = 0;
  std::size_t last_step = 0;
  std::size_t heap = 0;
  VkDeviceSize offset = 0;
  VkDeviceSize size = 0;
};

struct HeapPlan {
  VkMemoryRequirements needs{};
  /// Images and buffers are kept apart, as some GPUs want a gap between them.
  bool images = false;
};

struct FramePlan {
  std::vector<Step> steps;
  std::vector<Transient> transients;
  std::vector<HeapPlan> heaps;
  std::vector<Barrier> closing;  ///< They leave each kept image ready to be sampled.

  /// The memory that the transients share.
  [[nodiscard]] VkDeviceSize heap_bytes() const;
  /// What they would take if each had its own.
  [[nodiscard]] VkDeviceSize unshared_bytes() const;
};

/// The memory that a resource needs, given its image or buffer usage flags.
using MeasureMemory = std::function<VkMemoryRequirements(const ResourceInfo&, VkFlags usage)>;

/// Fails, naming the passes, on a cycle, on a read of what nothing writes, on two writers of one
/// version, and on a use that does not fit its resource. O(uses · log uses + transients²).
Result<FramePlan> plan_frame(const FrameGraph& graph, const MeasureMemory& measure);

/// For Graphviz: the passes and what flows between them, and each transient's lifetime and bytes.
std::string to_dot(const FrameGraph& graph, const FramePlan& plan);

}  // namespace helio::gpu
