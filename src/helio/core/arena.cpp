#include "helio/core/arena.hpp"

#include <bit>

namespace helio {

Arena::Arena(std::size_t capacity)
    : capacity_(capacity),
      block_(capacity != 0 ? std::make_unique_for_overwrite<std::byte[]>(capacity) : nullptr) {}

void Arena::reset() {
  if (const std::size_t wanted = wanted_.exchange(0, std::memory_order_relaxed);
      wanted > capacity_) {
    overflow_.release();
    capacity_ = std::bit_ceil(wanted);
    block_ = std::make_unique_for_overwrite<std::byte[]>(capacity_);
  }
}

void* Arena::do_allocate(std::size_t size, std::size_t alignment) {
  // Room for the worst padding, so that one addition claims it whatever other threads do.
  std::size_t room = size + alignment;
  const std::size_t start = wanted_.fetch_add(room, std::memory_order_relaxed);
  if (start + room <= capacity_) {
    void* at = block_.get() + start;
    return std::align(alignment, size, at, room);
  }
  const std::scoped_lock lock(overflow_mutex_);
  return overflow_.allocate(size, alignment);
}

}  // namespace helio
