#include "helio/gpu/device.hpp"

#include <algorithm>
#include <array>

#include <vma/vk_mem_alloc.h>

#include "helio/gpu/adapters.hpp"

namespace helio::gpu {
namespace {

VkSemaphoreSubmitInfo for_all_commands(VkSemaphore semaphore, std::uint64_t value = 0) {
  return {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
          .semaphore = semaphore,
          .value = value,
          .stageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
}

}  // namespace

Result<std::unique_ptr<Device>> Device::create(Log& log, const DeviceOptions& options) {
  std::unique_ptr<Device> device(new Device);
  device->instance_ = HELIO_TRY(Instance::create(log, options.window, options.validate));
  HELIO_TRY(device->choose());
  HELIO_TRY(device->open());
  device->pipelines_ = HELIO_TRY(PipelineCache::open(device->handle_, options.pipeline_file));
  if (device->software()) {
    log.info(text("no usable GPU: drawing with software Vulkan, {}, which is slow",
                  std::string_view(device->properties_.deviceName)));
  }
  return device;
}

Status Device::choose() {
  std::string refusals;
  for (const auto& [candidate, properties, family] : list_adapters(*instance_)) {
    if (family) {
      physical_ = candidate;
      properties_ = properties;
      queue_family_ = *family;
      return {};
    }
    refusals += text("; {} {}", std::string_view(properties.deviceName), family.error());
  }
  return fail("there is no usable Vulkan device{}; update the GPU's driver, or install lavapipe",
              refusals);
}

Status Device::open() {
  Features features;
  for (VkBool32* feature : features.needed()) {
    *feature = VK_TRUE;
  }
  features.v13.shaderDemoteToHelperInvocation = VK_TRUE;  // Every 1.3 device has it.
  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = queue_family_,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const char* const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &features.base,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = surface() != nullptr ? 1U : 0U,
                                .ppEnabledExtensionNames = &swapchain};
  VkDevice opened = nullptr;
  HELIO_TRY(check(vkCreateDevice(physical_, &info, nullptr, &opened), "open the GPU"));
  handle_ = opened;
  vkGetDeviceQueue(handle_, queue_family_, 0, &queue_);

  const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                       .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  const VkSemaphoreCreateInfo semaphore{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
  HELIO_TRY(check(vkCreateSemaphore(handle_, &semaphore, nullptr, &timeline_), "open the GPU"));

  // Assets have pools of their own, so these blocks hold only tables and frames' scratch memory.
  constexpr VkDeviceSize block_size = 16 << 20;
  const VmaAllocatorCreateInfo allocator{.flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT,
                                         .physicalDevice = physical_,
                                         .device = handle_,
                                         .preferredLargeHeapBlockSize = block_size,
                                         .instance = instance_->handle(),
                                         .vulkanApiVersion = VK_API_VERSION_1_3};
  return check(vmaCreateAllocator(&allocator, &allocator_), "open the GPU");
}

Device::~Device() {
  if (handle_ == nullptr) {
    return;
  }
  vkDeviceWaitIdle(handle_);
  destroy_until(UINT64_MAX);
  pipelines_.reset();
  vmaDestroyAllocator(allocator_);
  vkDestroySemaphore(handle_, timeline_, nullptr);
  vkDestroyDevice(handle_, nullptr);
}

Result<std::uint64_t> Device::submit(VkCommandBuffer commands, PresentSync sync) {
  const VkSemaphoreSubmitInfo acquired = for_all_commands(sync.acquired);
  const std::array signals = {for_all_commands(timeline_, submitted_ + 1),
                              for_all_commands(sync.drawn)};
  const VkCommandBufferSubmitInfo buffer{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                         .commandBuffer = commands};
  const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                           .waitSemaphoreInfoCount = sync.acquired != nullptr ? 1U : 0U,
                           .pWaitSemaphoreInfos = &acquired,
                           .commandBufferInfoCount = 1,
                           .pCommandBufferInfos = &buffer,
                           .signalSemaphoreInfoCount = sync.drawn != nullptr ? 2U : 1U,
                           .pSignalSemaphoreInfos = signals.data()};
  const std::scoped_lock lock(queue_mutex_);
  HELIO_TRY(check(vkQueueSubmit2(queue_, 1, &info, nullptr), "submit a frame"));
  return ++submitted_;
}

Status Device::submit_aside(VkCommandBuffer commands, VkFence done) {
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &commands};
  const std::scoped_lock lock(queue_mutex_);
  return check(vkQueueSubmit(queue_, 1, &info, done), "upload");
}

VkResult Device::present(const VkPresentInfoKHR& info) {
  const std::scoped_lock lock(queue_mutex_);
  return vkQueuePresentKHR(queue_, &info);
}

Status Device::wait(std::uint64_t submission) {
  HELIO_ASSERT(submission <= submitted_, "waited for work that was never submitted");
  const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                 .semaphoreCount = 1,
                                 .pSemaphores = &timeline_,
                                 .pValues = &submission};
  HELIO_TRY(check(vkWaitSemaphores(handle_, &info, UINT64_MAX), "finish a frame"));
  destroy_until(submission);
  return {};
}

Status Device::finish() {
  std::unique_lock lock(queue_mutex_);
  const VkResult result = vkQueueWaitIdle(queue_);
  lock.unlock();
  destroy_until(UINT64_MAX);
  return check(result, "finish a frame");
}

void Device::defer(std::function<void()> destroy) {
  const std::scoped_lock lock(deferred_mutex_);
  deferred_.emplace_back(submitted_ + 1, std::move(destroy));
}

void Device::destroy_until(std::uint64_t submission) {
  std::unique_lock lock(deferred_mutex_);
  while (!deferred_.empty() && deferred_.front().first <= submission) {
    std::function<void()> destroy = std::move(deferred_.front().second);
    deferred_.pop_front();
    lock.unlock();
    std::exchange(destroy, nullptr)();
    lock.lock();
  }
}

VkDeviceSize Device::allocated() const {
  // `vmaCalculateStatistics` walks its lists with no lock, while a loader may be adding to them.
  std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
  vmaGetHeapBudgets(allocator_, heaps.data());
  VkDeviceSize bytes = 0;
  for (const VmaBudget& heap : heaps) {
    bytes += heap.statistics.blockBytes;
  }
  return bytes;
}

}  // namespace helio::gpu
