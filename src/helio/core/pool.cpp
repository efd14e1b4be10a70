#include "helio/core/pool.hpp"

#include <algorithm>
#include <cstring>

#include "helio/core/error.hpp"

namespace helio {

void* BlockPool::carve(std::size_t size) {
  static_assert(class_of(largest_pooled) + 1 == std::tuple_size_v<decltype(lists_)>);
  constexpr std::size_t page_size = 8 * 1024;
  const std::size_t stride = size + -size % step_for(size);
  const std::size_t blocks = std::max<std::size_t>(page_size / stride, 1);
  std::byte* const page =
      pages_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(blocks * stride)).get();
  for (std::size_t block = blocks - 1; block > 0; --block) {
    give_back(page + block * stride, size);
  }
  return page;
}

void* BlockPool::resize(void* block, std::size_t old_size, std::size_t new_size) {
  if (std::max(old_size, new_size) <= largest_pooled && class_of(old_size) == class_of(new_size)) {
    return block;
  }
  void* const moved = std::memcpy(take(new_size), block, std::min(old_size, new_size));
  give_back(block, old_size);
  return moved;
}

void* BlockPool::do_allocate(std::size_t size, std::size_t alignment) {
  HELIO_ASSERT(alignment <= grain, "a pool cannot hold what is over-aligned");
  return take(std::max<std::size_t>(size, 1));
}

void BlockPool::do_deallocate(void* block, std::size_t size, std::size_t /*alignment*/) {
  give_back(block, std::max<std::size_t>(size, 1));
}

}  // namespace helio
