// The buffers and images of a plan's transients. They are kept from one frame to the next, so a
// frame makes only those that the one before did not have.
#pragma once

#include "helio/gpu/frame_plan.hpp"
#include "helio/gpu/memory.hpp"

namespace helio::gpu::detail {

class Transients {
 public:
  /// Sets the handles of those that `plan` has among `resources`.
  Status provide(Device& device, const FramePlan& plan, std::span<ResourceInfo> resources);

 private:
  /// All that decides how one is made.
  struct Recipe {
    ImageShape shape;
    VkDeviceSize bytes = 0;
    VkFlags usage = 0;
    VkDeviceSize offset = 0;

    bool operator==(const Recipe&) const = default;
  };

  struct Placed {
    Recipe recipe;
    Buffer buffer;
    Texture texture;
  };

  struct Memory {
    HeapPlan plan;
    Heap heap;
    std::vector<Placed> placed;
  };

  Result<Memory> take_memory(Device& device, const HeapPlan& wanted);
  static Result<Placed> take_placed(Device& device, Memory& memory, const Recipe& recipe);

  std::vector<Memory> memories_;
};

}  // namespace helio::gpu::detail
