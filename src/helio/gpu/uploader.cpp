#include "helio/gpu/uploader.hpp"

#include <algorithm>

#include "helio/gpu/access.hpp"
#include "helio/platform/thread.hpp"

namespace helio::gpu {
namespace {

constexpr AccessTraits copy_target = traits_of(Access::CopyTo);
constexpr AccessTraits any_use{.stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                               .reads = VK_ACCESS_2_MEMORY_READ_BIT,
                               .writes = VK_ACCESS_2_MEMORY_WRITE_BIT};

VkDeviceSize level_size(VkFormat format, VkExtent3D size) {
  const VkDeviceSize blocks = VkDeviceSize{(size.width + 3) / 4} * ((size.height + 3) / 4);
  switch (format) {
    case VK_FORMAT_BC1_RGB_SRGB_BLOCK:
    case VK_FORMAT_BC4_UNORM_BLOCK:
      return 8 * blocks;
    case VK_FORMAT_BC5_UNORM_BLOCK:
    case VK_FORMAT_BC7_SRGB_BLOCK:
    case VK_FORMAT_BC7_UNORM_BLOCK:
      return 16 * blocks;
    default:
      return VkDeviceSize{4} * size.width * size.height;
  }
}

/// Of all memory, as frames draw from the same blocks. `image` may be null.
void order_uses(VkCommandBuffer commands, const AccessTraits& from, const AccessTraits& to,
                const Texture* image = nullptr) {
  const VkMemoryBarrier2 all{VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                             nullptr,
                             from.stages,
                             from.writes,
                             to.stages,
                             to.reads | to.writes};
  VkImageMemoryBarrier2 layout{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                               nullptr,
                               all.srcStageMask,
                               all.srcAccessMask,
                               all.dstStageMask,
                               all.dstAccessMask,
                               from.layout,
                               to.layout,
                               VK_QUEUE_FAMILY_IGNORED,
                               VK_QUEUE_FAMILY_IGNORED};
  if (image != nullptr) {
    layout.image = image->image.get();
    layout.subresourceRange = whole_image(image->shape.format);
  }
  const VkDependencyInfo info{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                              .memoryBarrierCount = 1,
                              .pMemoryBarriers = &all,
                              .imageMemoryBarrierCount = image != nullptr ? 1U : 0U,
                              .pImageMemoryBarriers = &layout};
  vkCmdPipelineBarrier2(commands, &info);
}

}  // namespace

Uploader::Uploader(Device& device, VkDeviceSize most_under_way)
    : device_(device),
      most_under_way_(most_under_way),
      thread_([this](const std::stop_token& stop) { retire(stop); }) {}

Status Uploader::send(const Room& staging, VkDeviceSize size, const Room& to,
                      std::shared_ptr<const void> owner) {
  return submit({.owner = std::move(owner), .bytes = staging.bytes()},
                [&](VkCommandBuffer commands) {
                  const VkBufferCopy region{staging.offset(), to.offset(), size};
                  order_uses(commands, any_use, copy_target);
                  vkCmdCopyBuffer(commands, staging.buffer(), to.buffer(), 1, &region);
                  order_uses(commands, copy_target, any_use);
                });
}

Status Uploader::send(const Room& staging, const Texture& to, std::shared_ptr<const void> owner) {
  return submit(
      {.owner = std::move(owner), .bytes = staging.bytes()}, [&](VkCommandBuffer commands) {
        order_uses(commands, any_use, copy_target, &to);
        VkDeviceSize offset = staging.offset();
        for (std::uint32_t mip = 0; mip < to.shape.mips; ++mip) {
          const VkExtent3D size{std::max(to.shape.size.width >> mip, 1U),
                                std::max(to.shape.size.height >> mip, 1U), 1};
          const VkBufferImageCopy region{.bufferOffset = offset,
                                         .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip, 0, 1},
                                         .imageExtent = size};
          vkCmdCopyBufferToImage(commands, staging.buffer(), to.image.get(), copy_target.layout, 1,
                                 &region);
          offset += level_size(to.shape.format, size);
        }
        order_uses(commands, copy_target, traits_of(Access::GraphicsRead), &to);
      });
}

Status Uploader::submit(Sent sent, const std::function<void(VkCommandBuffer)>& record) {
  const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                     .queueFamilyIndex = device_.queue_family()};
  const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  sent.commands = HELIO_TRY(device_.make(vkCreateCommandPool, vkDestroyCommandPool, pool));
  sent.done = HELIO_TRY(device_.make(vkCreateFence, vkDestroyFence, fence));
  const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = sent.commands.get(),
                                        .commandBufferCount = 1};
  const VkCommandBufferBeginInfo once{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  VkCommandBuffer commands = nullptr;
  HELIO_TRY(check(vkAllocateCommandBuffers(device_.handle(), &one, &commands), "upload"));
  HELIO_TRY(check(vkBeginCommandBuffer(commands, &once), "upload"));
  record(commands);
  HELIO_TRY(check(vkEndCommandBuffer(commands), "upload"));
  HELIO_TRY(device_.submit_aside(commands, sent.done.get()));
  // Each has an allocation of its own, of which a driver may allow only 4,096 in all.
  constexpr VkDeviceSize most_uploads = 256;
  sent.bytes = std::max(sent.bytes, most_under_way_ / most_uploads);
  {
    const std::scoped_lock lock(mutex_);
    under_way_ += sent.bytes;
    sent_.push_back(std::move(sent));
  }
  changed_.notify_all();
  wait_until_within(most_under_way_);
  return {};
}

void Uploader::wait_until_within(VkDeviceSize bytes) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return under_way_ <= bytes; });
}

void Uploader::retire(const std::stop_token& stop) {
  set_thread_name("helio uploads");
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return !sent_.empty(); })) {
    Sent sent = std::move(sent_.front());
    sent_.pop_front();
    lock.unlock();
    // A device that is lost uses nothing any more, and the next frame reports it.
    VkFence done = sent.done.get();
    vkWaitForFences(device_.handle(), 1, &done, VK_TRUE, UINT64_MAX);
    sent.commands.destroy_now();
    sent.done.destroy_now();
    sent.owner.reset();
    lock.lock();
    under_way_ -= sent.bytes;
    changed_.notify_all();
  }
}

}  // namespace helio::gpu
