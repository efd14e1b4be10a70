// Memory for things that come and go all through a run, with every byte accounted for. Small things
// share blocks, and a large one has a block to itself. A block is freed as soon as it is empty.
//
// Any thread may use a pool. Unlike an `Owned`, what it gives is destroyed the moment that it is
// dropped, so the caller keeps it until the GPU is done with it.
#pragma once

#include <map>
#include <mutex>

#include "helio/gpu/memory.hpp"

struct VmaPool_T;
struct VmaVirtualAllocation_T;

namespace helio::gpu {

class MemoryPool;

namespace detail {
struct Block;
}

/// A part of a block. It must not outlive its pool.
class Room {
 public:
  Room() = default;
  Room(Room&&) noexcept = default;
  Room& operator=(Room&& other) noexcept;
  ~Room();

  /// All that it keeps others from having, which may be more than was asked for.
  [[nodiscard]] VkDeviceSize bytes() const { return place_.bytes; }
  /// Where it starts in its block.
  [[nodiscard]] VkDeviceSize offset() const { return place_.offset; }

  // In a pool of buffers. One buffer spans the block, and the first two are of its start.
  [[nodiscard]] VkBuffer buffer() const;
  [[nodiscard]] VkDeviceAddress buffer_address() const;
  /// Coherent. Only for `Residence::Upload`.
  [[nodiscard]] std::byte* mapped() const;

 private:
  friend class MemoryPool;

  struct Place {
    VmaVirtualAllocation_T* share = nullptr;  ///< Null if the block is its own.
    VkDeviceSize offset = 0;
    VkDeviceSize bytes = 0;
  };

  std::shared_ptr<detail::Block> block_;
  Place place_;
};

struct PooledTexture {
  PooledTexture() = default;
  PooledTexture(PooledTexture&&) = default;
  PooledTexture& operator=(PooledTexture&&) = default;
  ~PooledTexture() {
    texture.view.destroy_now();
    texture.image.destroy_now();
  }

  Room room;
  Texture texture;
};

struct PoolOptions {
  VkBufferUsageFlags buffer_usage = 0;  ///< None for a pool of images.
  Residence residence = Residence::Device;
  /// What takes more than a quarter of this has a block of its own.
  VkDeviceSize block_size = 0;
  /// Gets each change in the bytes of shared blocks that no room has, on any thread.
  std::function<void(std::int64_t change)> on_spare;
};

class MemoryPool {
 public:
  MemoryPool(Device& device, PoolOptions options) : device_(device), options_(std::move(options)) {}
  MemoryPool(const MemoryPool&) = delete;
  MemoryPool& operator=(const MemoryPool&) = delete;
  ~MemoryPool();

  /// In a pool of buffers. The offset is a multiple of `stride`. These two are O(shared blocks).
  Result<Room> take(VkDeviceSize size, VkDeviceSize stride = 1);
  /// In a pool of images: one that can be copied to and sampled.
  Result<PooledTexture> make_texture(const ImageShape& shape);

  /// The device memory of all its blocks, by the allocator's own count. O(blocks).
  [[nodiscard]] VkDeviceSize allocated() const;

 private:
  friend class Room;

  [[nodiscard]] bool shares(VkDeviceSize size) const { return size <= options_.block_size / 4; }
  Result<Room> place(const VkMemoryRequirements& needs);
  Result<std::shared_ptr<detail::Block>> make_block(VkDeviceSize size, std::uint32_t type);
  void give_back(Room& room);

  Device& device_;
  PoolOptions options_;
  mutable std::mutex mutex_;
  std::map<std::uint32_t, VmaPool_T*> by_type_;
  std::vector<std::shared_ptr<detail::Block>> shared_;
};

}  // namespace helio::gpu
