// A GPU that is lost, or that runs out of memory. This program has its own `vkQueueSubmit2` and
// `vkAllocateMemory`, which fail when told to and otherwise call Vulkan's.
#include <atomic>

#include <dlfcn.h>
#include <vulkan/vulkan.h>

#include "tests/render/stage.hpp"

namespace helio::testing {
namespace {

/// What the two functions give, if it is theirs to give.
std::atomic<VkResult>& staged_failure() {
  static std::atomic<VkResult> failure = VK_SUCCESS;
  return failure;
}

template <auto function>
VkResult fail_or_forward(VkResult failure, const char* name, auto... arguments) {
  const auto vulkans = reinterpret_cast<decltype(function)>(dlsym(RTLD_NEXT, name));
  return staged_failure() == failure ? failure : vulkans(arguments...);
}

struct Failures : ::testing::Test, Stage {
  Failures() : Stage({.size = {65, 65}}) {
    add_floor();
    frame();
  }
  ~Failures() override { staged_failure() = VK_SUCCESS; }

  void expect_one_fault_and_play_on(std::string_view message) {
    const std::uint64_t start = simulation.tick();
    for (int count = 0; count < 10; ++count) {
      frame();
    }
    EXPECT_EQ(simulation.tick(), start + 10);
    EXPECT_TRUE(contains(lines, message));
    expected_faults = 1;
  }
};

TEST_F(Failures, ALostDeviceIsOneFaultThatSaysWhatToDo) {
  staged_failure() = VK_ERROR_DEVICE_LOST;
  expect_one_fault_and_play_on("the GPU was lost; start again");
}

TEST_F(Failures, SoIsALackOfMemoryForTheFrame) {
  staged_failure() = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  add_node("screen", {},
           Camera{.output = CameraOutput::Texture,
                  .texture = add_texture({{0, 0, 0, 255}}, TextureFormat::Rgba8Srgb),
                  .texture_size = {4096, 4096}});
  expect_one_fault_and_play_on("the GPU is out of memory; use smaller textures");
}

}  // namespace
}  // namespace helio::testing

// NOLINTBEGIN(readability-identifier-naming): Vulkan's header names them.
VkResult vkQueueSubmit2(VkQueue queue, std::uint32_t submitCount, const VkSubmitInfo2* pSubmits,
                        VkFence fence) {
  return helio::testing::fail_or_forward<&vkQueueSubmit2>(VK_ERROR_DEVICE_LOST, "vkQueueSubmit2",
                                                          queue, submitCount, pSubmits, fence);
}

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* pAllocateInfo,
                          const VkAllocationCallbacks* pAllocator, VkDeviceMemory* pMemory) {
  return helio::testing::fail_or_forward<&vkAllocateMemory>(VK_ERROR_OUT_OF_DEVICE_MEMORY,
                                                            "vkAllocateMemory", device,
                                                            pAllocateInfo, pAllocator, pMemory);
}
// NOLINTEND(readability-identifier-naming)
