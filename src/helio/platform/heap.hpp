// The heap, with its bytes counted by owner. helio replaces the global `new` and `delete`: a block
// is charged to the owner that its thread has at the time, and credited to it whoever frees it.
//
//   const Owner owner = Owner::named("weather");   // Once.
//   const OwnerScope scope(owner);                 // Until the end of the block.
//
// There is one heap to a process, so the counts are global, and two runs in one process share them.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace helio {

/// Whom memory is charged to. The default is "other".
struct Owner {
  static constexpr std::size_t max_count = 64;
  static constexpr std::size_t max_name_length = 47;

  /// The same owner for the same name, which is copied, and cut if too long. Once `max_count` are
  /// in use, a new name gets "other". Takes a lock, so keep the result.
  static Owner named(std::string_view name);

  bool operator==(const Owner&) const = default;

  std::uint8_t index = 0;
};

namespace detail {
inline constinit thread_local Owner thread_owner;
}

inline Owner current_owner() {
  return detail::thread_owner;
}

/// Sets the calling thread's owner while it lives. A job has the owner that submitted it.
class OwnerScope {
 public:
  explicit OwnerScope(Owner owner) : outer_(std::exchange(detail::thread_owner, owner)) {}
  OwnerScope(const OwnerScope&) = delete;
  OwnerScope& operator=(const OwnerScope&) = delete;
  ~OwnerScope() { detail::thread_owner = outer_; }

 private:
  Owner outer_;
};

struct HeapUse {
  std::string_view owner;         ///< Valid until the process ends.
  std::int64_t live_bytes = 0;    ///< With what the allocator adds in rounding up.
  std::uint64_t allocations = 0;  ///< Ever made.
};

/// Exact if no other thread is allocating or freeing for this owner.
HeapUse heap_use(Owner owner);
/// Of every owner, in the order in which they were named.
std::vector<HeapUse> heap_use();

/// How many allocations the calling thread has made. Any thread may read it while that one lives.
const std::atomic<std::uint64_t>& thread_allocations();

/// `malloc`, `realloc` and `free`, counted as `new` is, for libraries that take an allocator. They
/// give null if memory has run out. `alignment` is a power of two, and `heap_reallocate` keeps only
/// the default one. A block keeps its first owner.
void* heap_allocate(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) noexcept;
void* heap_reallocate(void* block, std::size_t size) noexcept;
void heap_free(void* block) noexcept;

}  // namespace helio
