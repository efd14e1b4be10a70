#include "helio/gpu/frame_ring.hpp"

#include <algorithm>

#include "helio/gpu/pipeline.hpp"

namespace helio::gpu {
namespace {

constexpr VkDeviceSize scratch_size = 4 << 20;
/// The most that Vulkan lets a device ask of a buffer's offset.
constexpr VkDeviceSize scratch_alignment = 256;
constexpr VkBufferUsageFlags scratch_usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                             VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                             VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

constexpr std::uint32_t sets_in_pool = 64;

/// It has room for any layouts, so counting the sets tells when it is full.
Result<Owned<VkDescriptorPool>> make_descriptor_pool(Device& device) {
  constexpr std::uint32_t each = sets_in_pool * max_inputs;
  constexpr std::array<VkDescriptorPoolSize, 3> sizes = {{
      {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, each},
      {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, each},
      {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, each},
  }};
  const VkDescriptorPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                        .maxSets = sets_in_pool,
                                        .poolSizeCount = count_of(sizes),
                                        .pPoolSizes = sizes.data()};
  return device.make(vkCreateDescriptorPool, vkDestroyDescriptorPool, info);
}

}  // namespace

Result<FrameRing> FrameRing::create(Device& device) {
  const VkCommandPoolCreateInfo command_pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                             .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                             .queueFamilyIndex = device.queue_family()};
  FrameRing ring(device);
  for (Slot& slot : ring.slots_) {
    slot.command_pool =
        HELIO_TRY(device.make(vkCreateCommandPool, vkDestroyCommandPool, command_pool));
    slot.scratch = HELIO_TRY(make_buffer(device, scratch_size, scratch_usage, Residence::Upload));
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = slot.command_pool.get(),
                                           .commandBufferCount = 1};
    HELIO_TRY(check(vkAllocateCommandBuffers(device.handle(), &info, &slot.commands),
                    "make a command buffer"));
  }
  return ring;
}

Status FrameRing::begin() {
  const Slot& slot = slots_[current_];
  HELIO_TRY(device_->wait(slot.submission));
  scratch_used_ = 0;
  staged_bytes_ = 0;
  sets_used_ = 0;
  open_ = true;
  ++number_;
  for (const Owned<VkDescriptorPool>& pool : slot.descriptor_pools) {
    vkResetDescriptorPool(device_->handle(), pool.get(), 0);
  }
  HELIO_TRY(
      check(vkResetCommandPool(device_->handle(), slot.command_pool.get(), 0), "begin a frame"));
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  return check(vkBeginCommandBuffer(slot.commands, &info), "begin a frame");
}

Result<std::uint64_t> FrameRing::submit(PresentSync sync) {
  Slot& slot = open_slot();
  open_ = false;
  HELIO_TRY(check(vkEndCommandBuffer(slot.commands), "record a frame"));
  slot.submission = HELIO_TRY(device_->submit(slot.commands, sync));
  current_ = (current_ + 1) % slots_.size();
  return slot.submission;
}

FrameRing::Slot& FrameRing::open_slot() {
  HELIO_ASSERT(open_, "a frame's slot was used before `begin`, while the GPU may still read it");
  return slots_[current_];
}

Result<Slice> FrameRing::stage(ByteSpan bytes) {
  const Buffer& scratch = open_slot().scratch;
  const VkDeviceSize size = std::max<VkDeviceSize>(bytes.size(), 4);  // None cannot be bound.
  staged_bytes_ += bytes.size();
  if (scratch_used_ + size > scratch_size) {
    // It is released here, and so destroyed when this frame is done.
    const Buffer extra = HELIO_TRY(make_buffer(*device_, size, scratch_usage, Residence::Upload));
    std::ranges::copy(bytes, extra.mapped);
    return Slice{extra.handle.get(), 0, size, number_};
  }
  const Slice slice{scratch.handle.get(), scratch_used_, size, number_};
  std::ranges::copy(bytes, scratch.mapped + slice.offset);
  scratch_used_ += round_up(size, scratch_alignment);
  return slice;
}

Status FrameRing::reserve_sets(std::size_t count) {
  std::vector<Owned<VkDescriptorPool>>& pools = open_slot().descriptor_pools;
  while (pools.size() * sets_in_pool < sets_used_ + count) {
    pools.push_back(HELIO_TRY(make_descriptor_pool(*device_)));
  }
  return {};
}

VkDescriptorSet FrameRing::allocate_set(VkDescriptorSetLayout layout) {
  const std::vector<Owned<VkDescriptorPool>>& pools = open_slot().descriptor_pools;
  const std::size_t pool = sets_used_++ / sets_in_pool;
  HELIO_ASSERT(pool < pools.size(), "a frame's passes bound more sets than were reserved");
  const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                         .descriptorPool = pools[pool].get(),
                                         .descriptorSetCount = 1,
                                         .pSetLayouts = &layout};
  VkDescriptorSet set = nullptr;
  const VkResult result = vkAllocateDescriptorSets(device_->handle(), &info, &set);
  HELIO_ASSERT(result == VK_SUCCESS, "a descriptor pool with room refused a set");
  return set;
}

}  // namespace helio::gpu
