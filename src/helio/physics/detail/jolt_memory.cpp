// In every step Jolt allocates a list for each tree that it rebuilds, and frees it again. The last
// few blocks that it freed are kept and given back to it, so a steady step leaves the heap alone.
#include "helio/physics/detail/jolt_memory.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <mutex>

#include "helio/physics/detail/jolt.hpp"
#include "helio/platform/heap.hpp"

namespace helio::detail {
namespace {

constexpr std::size_t largest_kept = 1 << 20;

/// Jolt does not say how large a block is when it frees one.
struct alignas(16) BlockHeader {
  std::size_t capacity;
};

struct SpareBlocks {
  std::mutex mutex;
  std::array<BlockHeader*, 8> blocks{};  ///< Newest first. Some may be null.
};

constinit SpareBlocks spare_blocks;

void* take_block(std::size_t size) {
  // The lists differ a little from step to step.
  const std::size_t roomy = size + (size < largest_kept ? size / 8 : 0);
  {
    const std::scoped_lock lock(spare_blocks.mutex);
    for (BlockHeader*& block : spare_blocks.blocks) {
      if (block != nullptr && block->capacity >= size && block->capacity <= 2 * roomy) {
        return std::exchange(block, nullptr) + 1;
      }
    }
  }
  void* const memory = heap_allocate(sizeof(BlockHeader) + roomy);
  return memory != nullptr ? new (memory) BlockHeader{roomy} + 1 : nullptr;
}

void give_block_back(void* data) {
  BlockHeader* block = data != nullptr ? static_cast<BlockHeader*>(data) - 1 : nullptr;
  if (block != nullptr && block->capacity <= largest_kept) {
    const std::scoped_lock lock(spare_blocks.mutex);
    for (auto place = spare_blocks.blocks.begin();
         block != nullptr && place != spare_blocks.blocks.end(); ++place) {
      std::swap(block, *place);
    }
  }
  heap_free(block);
}

void* resize_block(void* data, std::size_t old_size, std::size_t size) {
  void* const moved = take_block(size);
  if (data != nullptr && moved != nullptr) {
    std::memcpy(moved, data, std::min(old_size, size));
    give_block_back(data);
  }
  return moved;
}

}  // namespace

void install_jolt_allocator() {
  JPH::Allocate = take_block;
  JPH::Reallocate = resize_block;
  JPH::Free = give_block_back;
  JPH::AlignedAllocate = heap_allocate;
  JPH::AlignedFree = heap_free;
}

}  // namespace helio::detail
