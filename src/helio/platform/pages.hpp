// Memory for arrays that may grow to many megabytes. A large block asks the system for huge pages,
// which take far fewer faults to fill and far fewer misses to reach at random.
#pragma once

#include <cstddef>
#include <vector>

namespace helio {

/// What every block is aligned to: a cache line.
inline constexpr std::size_t array_alignment = 64;

[[nodiscard]] void* allocate_array(std::size_t bytes);
/// `bytes` is what the block was allocated with.
void free_array(void* block, std::size_t bytes);

template <class T>
struct ArrayAllocator {
  using value_type = T;

  ArrayAllocator() = default;
  template <class Other>
  explicit ArrayAllocator(const ArrayAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_array(count * sizeof(T))); }
  void deallocate(T* block, std::size_t count) { free_array(block, count * sizeof(T)); }
  bool operator==(const ArrayAllocator&) const = default;
};

template <class T>
using LargeVector = std::vector<T, ArrayAllocator<T>>;

}  // namespace helio
