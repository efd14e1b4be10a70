#include "helio/gpu/memory_pool.hpp"

#include <algorithm>

#include <vma/vk_mem_alloc.h>

namespace helio::gpu {

struct detail::Block {
  Block() = default;
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block() {
    vmaDestroyVirtualBlock(shares);
    buffer.handle.destroy_now();
    memory.destroy_now();
  }

  MemoryPool* pool = nullptr;
  Heap memory;
  std::uint32_t type = 0;
  VkDeviceSize bytes = 0;
  Buffer buffer;
  VkDeviceAddress address = 0;
  VmaVirtualBlock shares = nullptr;  ///< Null if one room has it all.
  VkDeviceSize used = 0;
};

Room& Room::operator=(Room&& other) noexcept {
  std::swap(block_, other.block_);
  std::swap(place_, other.place_);
  return *this;
}

Room::~Room() {
  if (block_ && place_.share != nullptr) {
    block_->pool->give_back(*this);
  }
}

VkBuffer Room::buffer() const {
  return block_->buffer.handle.get();
}

VkDeviceAddress Room::buffer_address() const {
  return block_->address;
}

std::byte* Room::mapped() const {
  return block_->buffer.mapped + place_.offset;
}

MemoryPool::~MemoryPool() {
  HELIO_ASSERT(allocated() == 0, "GPU memory has outlived its pool");
  for (const auto& [type, pool] : by_type_) {
    vmaDestroyPool(device_.allocator(), pool);
  }
}

Result<Room> MemoryPool::take(VkDeviceSize size, VkDeviceSize stride) {
  // The allocator aligns only to powers of two.
  const VkDeviceSize alignment = stride & -stride;
  const VkDeviceSize padded = size + stride - alignment;
  const std::uint32_t types = buffer_needs(device_, size, options_.buffer_usage).memoryTypeBits;
  Room room = HELIO_TRY(place({padded, alignment, types}));
  room.place_.offset = round_up(room.place_.offset, stride);
  return room;
}

Result<PooledTexture> MemoryPool::make_texture(const ImageShape& shape) {
  constexpr VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  HELIO_TRY(check_size(device_, shape.size));
  PooledTexture made;
  made.room = HELIO_TRY(place(image_needs(device_, shape, usage)));
  made.texture =
      HELIO_TRY(place_texture(device_, made.room.block_->memory, made.room.offset(), shape, usage));
  return made;
}

Result<Room> MemoryPool::place(const VkMemoryRequirements& needs) {
  constexpr VkMemoryPropertyFlags mappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VmaAllocationCreateInfo wanted =
      options_.residence == Residence::Device
          ? VmaAllocationCreateInfo{.preferredFlags = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT}
          : VmaAllocationCreateInfo{.requiredFlags = mappable};
  std::uint32_t type = 0;
  HELIO_TRY(check(vmaFindMemoryTypeIndex(device_.allocator(), needs.memoryTypeBits, &wanted, &type),
                  "find memory"));
  std::unique_lock lock(mutex_);
  if (VmaPool& pool = by_type_[type]; pool == nullptr) {
    const VmaPoolCreateInfo info{.memoryTypeIndex = type};
    HELIO_TRY(check(vmaCreatePool(device_.allocator(), &info, &pool), "find memory"));
  }
  Room room;
  if (!shares(needs.size)) {
    lock.unlock();
    room.block_ = HELIO_TRY(make_block(needs.size, type));
    room.place_.bytes = room.block_->bytes;
    return room;
  }

  const auto enter = [&](const std::shared_ptr<detail::Block>& block) {
    const VmaVirtualAllocationCreateInfo info{needs.size, needs.alignment};
    return block->type == type && vmaVirtualAllocate(block->shares, &info, &room.place_.share,
                                                     &room.place_.offset) == VK_SUCCESS;
  };
  // The fullest is tried first, so that the emptiest drain and are freed.
  std::ranges::sort(shared_, std::greater(), &detail::Block::used);
  if (const auto found = std::ranges::find_if(shared_, enter); found != shared_.end()) {
    room.block_ = *found;
  } else {
    lock.unlock();
    room.block_ = HELIO_TRY(make_block(options_.block_size, type));
    const VmaVirtualBlockCreateInfo info{.size = options_.block_size};
    HELIO_TRY(check(vmaCreateVirtualBlock(&info, &room.block_->shares), "share memory"));
    const bool entered = enter(room.block_);
    HELIO_ASSERT(entered, "an empty block has no room");
    lock.lock();
    shared_.push_back(room.block_);
    options_.on_spare(static_cast<std::int64_t>(room.block_->bytes));
  }
  room.place_.bytes = needs.size;
  room.block_->used += needs.size;
  options_.on_spare(-static_cast<std::int64_t>(needs.size));
  return room;
}

Result<std::shared_ptr<detail::Block>> MemoryPool::make_block(VkDeviceSize size,
                                                              std::uint32_t type) {
  const VkBufferUsageFlags usage = options_.buffer_usage;
  const VkMemoryRequirements needs =
      usage != 0 ? buffer_needs(device_, size, usage) : VkMemoryRequirements{size, 1, 1U << type};
  VmaAllocationCreateInfo info{.flags = VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT |
                                        VMA_ALLOCATION_CREATE_CAN_ALIAS_BIT};
  if (options_.residence != Residence::Device) {
    info.flags |= VMA_ALLOCATION_CREATE_MAPPED_BIT;
  }
  {
    const std::scoped_lock lock(mutex_);
    info.pool = by_type_.at(type);
  }
  VmaAllocator allocator = device_.allocator();
  VmaAllocation allocation = nullptr;
  VmaAllocationInfo made{};
  HELIO_TRY(check(vmaAllocateMemory(allocator, &needs, &info, &allocation, &made), "get memory"));

  auto block = std::make_shared<detail::Block>();
  block->pool = this;
  block->memory = Heap(device_, allocation, [=] { vmaFreeMemory(allocator, allocation); });
  block->type = type;
  block->bytes = made.size;
  if (usage != 0) {
    block->buffer = HELIO_TRY(place_buffer(device_, block->memory, 0, size, usage));
    block->buffer.mapped = static_cast<std::byte*>(made.pMappedData);
  }
  if ((usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) != 0) {
    const VkBufferDeviceAddressInfo query{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                          block->buffer.handle.get()};
    block->address = vkGetBufferDeviceAddress(device_.handle(), &query);
  }
  return block;
}

void MemoryPool::give_back(Room& room) {
  detail::Block& block = *room.block_;
  auto spare = static_cast<std::int64_t>(room.bytes());
  {
    const std::scoped_lock lock(mutex_);
    vmaVirtualFree(block.shares, room.place_.share);
    block.used -= room.bytes();
    if (block.used == 0) {
      std::erase(shared_, room.block_);
      spare -= static_cast<std::int64_t>(block.bytes);
    }
  }
  room.block_.reset();
  options_.on_spare(spare);
}

VkDeviceSize MemoryPool::allocated() const {
  const std::scoped_lock lock(mutex_);
  VkDeviceSize bytes = 0;
  for (const auto& [type, pool] : by_type_) {
    VmaStatistics statistics{};
    if (pool != nullptr) {
      vmaGetPoolStatistics(device_.allocator(), pool, &statistics);
    }
    bytes += statistics.blockBytes;
  }
  return bytes;
}

}  // namespace helio::gpu
