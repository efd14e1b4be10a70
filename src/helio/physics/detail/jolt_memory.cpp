// In every step Jolt allocates a list for each tree that it rebuilds, and frees it again. The last
// few blocks that it freed are kept and given back to it, so a steady step leaves the heap alone.
//
// Moving bodies are kept side by side in slabs. Strewn among other blocks, they slow a step by 6%.
#include "helio/physics/detail/jolt_memory.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <mutex>

#include "helio/physics/detail/jolt.hpp"
#include "helio/platform/heap.hpp"

namespace helio::detail {
namespace {

constexpr std::size_t largest_kept = 1 << 20;

struct BodySlab;

/// Jolt does not say how large a block is when it frees one.
struct alignas(16) BlockHeader {
  std::size_t capacity;  ///< In a slab, the index of its cell.
  BodySlab* slab = nullptr;
};

constexpr std::size_t moving_body_size = sizeof(JPH::Body) + sizeof(JPH::MotionProperties);

struct BodySlab {
  static constexpr std::uint64_t all_free = ~std::uint64_t();
  static constexpr std::size_t cache_line = 64;

  struct alignas(cache_line) Cell {
    std::array<std::byte, cache_line - sizeof(BlockHeader)> unused;
    BlockHeader header;
    std::array<std::byte, moving_body_size> body;
  };

  std::array<Cell, 64> cells;
  std::uint64_t free = all_free;  ///< A bit for each cell.
  BodySlab* next = nullptr;       ///< Of those that have room.
};

struct BodySlabs {
  std::mutex mutex;
  BodySlab* with_room = nullptr;
};

constinit BodySlabs body_slabs;

void* take_body_cell() {
  const std::scoped_lock lock(body_slabs.mutex);
  if (body_slabs.with_room == nullptr) {
    body_slabs.with_room = new BodySlab;
  }
  BodySlab& slab = *body_slabs.with_room;
  const auto index = static_cast<std::size_t>(std::countr_zero(slab.free));
  slab.free &= slab.free - 1;
  if (slab.free == 0) {
    body_slabs.with_room = slab.next;
  }
  slab.cells[index].header = {index, &slab};
  return slab.cells[index].body.data();
}

/// An empty slab is freed, unless no other has room.
void give_body_cell_back(BodySlab& slab, std::size_t index) {
  const std::scoped_lock lock(body_slabs.mutex);
  if (slab.free == 0) {
    slab.next = std::exchange(body_slabs.with_room, &slab);
  }
  slab.free |= std::uint64_t{1} << index;
  if (slab.free == BodySlab::all_free && body_slabs.with_room->next != nullptr) {
    BodySlab** link = &body_slabs.with_room;
    while (*link != &slab) {
      link = &(*link)->next;
    }
    *link = slab.next;
    delete &slab;
  }
}

constexpr std::size_t largest_small = 4096;

/// Blocks whose sizes are powers of two, cut from chunks that are never given back. A list that
/// grows a little, such as that of a character's contacts, then takes nothing from the heap.
struct SmallBlocks {
  static constexpr std::size_t chunk_size = 64 << 10;

  std::mutex mutex;
  /// By `bit_width` of the size. A free block holds the address of the next.
  std::array<BlockHeader*, std::bit_width(largest_small) + 1> free{};
  std::span<std::byte> uncut;
};

constinit SmallBlocks small_blocks;

BlockHeader*& next_free(BlockHeader* block) {
  return *reinterpret_cast<BlockHeader**>(block + 1);
}

void* take_small_block(std::size_t size) {
  const std::size_t capacity = std::bit_ceil(std::max(size, sizeof(BlockHeader)));
  const std::scoped_lock lock(small_blocks.mutex);
  if (BlockHeader*& first = small_blocks.free[std::bit_width(capacity)]; first != nullptr) {
    return std::exchange(first, next_free(first)) + 1;
  }
  std::span<std::byte>& uncut = small_blocks.uncut;
  if (uncut.size() < sizeof(BlockHeader) + capacity) {
    uncut = {new std::byte[SmallBlocks::chunk_size], SmallBlocks::chunk_size};
  }
  auto* const block = new (uncut.data()) BlockHeader{capacity};
  uncut = uncut.subspan(sizeof(BlockHeader) + capacity);
  return block + 1;
}

void give_small_block_back(BlockHeader* block) {
  const std::scoped_lock lock(small_blocks.mutex);
  next_free(block) = std::exchange(small_blocks.free[std::bit_width(block->capacity)], block);
}

struct SpareBlocks {
  std::mutex mutex;
  std::array<BlockHeader*, 8> blocks{};  ///< Newest first. Some may be null.
};

constinit SpareBlocks spare_blocks;

void* take_block(std::size_t size) {
  if (size == moving_body_size) {
    return take_body_cell();
  }
  if (size <= largest_small) {
    return take_small_block(size);
  }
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
  if (block != nullptr && block->slab != nullptr) {
    give_body_cell_back(*block->slab, block->capacity);
    return;
  }
  if (block != nullptr && block->capacity <= largest_small) {
    give_small_block_back(block);
    return;
  }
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
