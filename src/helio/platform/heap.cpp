// A block's owner is kept in its last usable byte. No pointer is shifted, so alignment is the
// allocator's own, and most blocks have that byte to spare from rounding.
#include "helio/platform/heap.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <mutex>
#include <new>

#include <malloc.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace helio {
namespace {

struct Account {
  std::atomic<std::int64_t> live_bytes;
  std::atomic<std::uint64_t> allocations;
};

/// Threads are dealt out among several ledgers, so that they seldom write to one cache line.
struct alignas(64) Ledger {
  std::array<Account, Owner::max_count> accounts;
};

using OwnerName = std::array<char, Owner::max_name_length + 1>;

// All of it is constant-initialized: `new` is called before `main`, and `delete` after it.
constinit std::array<Ledger, 16> ledgers{};
constinit std::atomic<std::size_t> ledgers_dealt = 0;
constinit thread_local Ledger* own_ledger = nullptr;
constinit thread_local std::atomic<std::uint64_t> own_allocations = 0;

constinit std::mutex naming_mutex;
constinit std::array<OwnerName, Owner::max_count> owner_names{{{"other"}}};
constinit std::atomic<std::size_t> owner_count = 1;

Account& account_of(Owner owner) {
  if (own_ledger == nullptr) [[unlikely]] {
    own_ledger = &ledgers[ledgers_dealt.fetch_add(1, std::memory_order_relaxed) % ledgers.size()];
  }
  // The remainder keeps a tag that an overrun has damaged from doing more harm.
  return own_ledger->accounts[owner.index % Owner::max_count];
}

/// Not inlined, or the compiler would take the tag for a byte beyond the block.
[[gnu::noinline]] void charge(void* block, Owner owner) {
  const std::size_t size = malloc_usable_size(block);
  std::uint8_t* const tag = static_cast<std::uint8_t*>(block) + size - 1;
  *tag = owner.index;
#ifdef __SANITIZE_ADDRESS__
  // Here the tag directly follows the bytes that were asked for, where it would hide an overrun.
  __asan_poison_memory_region(tag, 1);
#endif
  Account& account = account_of(owner);
  account.live_bytes.fetch_add(static_cast<std::int64_t>(size), std::memory_order_relaxed);
  account.allocations.fetch_add(1, std::memory_order_relaxed);
  own_allocations.store(own_allocations.load(std::memory_order_relaxed) + 1,
                        std::memory_order_relaxed);
}

Owner credit(void* block) {
  const std::size_t size = malloc_usable_size(block);
  const std::uint8_t* const tag = static_cast<std::uint8_t*>(block) + size - 1;
#ifdef __SANITIZE_ADDRESS__
  __asan_unpoison_memory_region(tag, 1);
#endif
  const Owner owner{*tag};
  account_of(owner).live_bytes.fetch_sub(static_cast<std::int64_t>(size),
                                         std::memory_order_relaxed);
  return owner;
}

/// No allocator can give this much, and the tag would make the size wrap round.
bool too_large(std::size_t size) {
  return size >= static_cast<std::size_t>(std::numeric_limits<std::ptrdiff_t>::max());
}

void* allocate_or_throw(std::size_t size, std::size_t alignment) {
  for (;;) {
    if (void* const block = heap_allocate(size, alignment)) [[likely]] {
      return block;
    }
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) {
      throw std::bad_alloc();
    }
    handler();
  }
}

}  // namespace

Owner Owner::named(std::string_view name) {
  name = name.substr(0, max_name_length);
  const std::scoped_lock lock(naming_mutex);
  const std::size_t count = owner_count.load();
  for (std::size_t index = 0; index < count; ++index) {
    if (name == owner_names[index].data()) {
      return {static_cast<std::uint8_t>(index)};
    }
  }
  if (count == max_count) {
    return {};
  }
  std::ranges::copy(name, owner_names[count].begin());
  owner_count.store(count + 1);
  return {static_cast<std::uint8_t>(count)};
}

HeapUse heap_use(Owner owner) {
  HeapUse use{owner_names[owner.index].data()};
  for (const Ledger& ledger : ledgers) {
    use.live_bytes += ledger.accounts[owner.index].live_bytes.load(std::memory_order_relaxed);
    use.allocations += ledger.accounts[owner.index].allocations.load(std::memory_order_relaxed);
  }
  return use;
}

std::vector<HeapUse> heap_use() {
  std::vector<HeapUse> uses(owner_count.load());
  for (std::size_t index = 0; index < uses.size(); ++index) {
    uses[index] = heap_use({static_cast<std::uint8_t>(index)});
  }
  return uses;
}

const std::atomic<std::uint64_t>& thread_allocations() {
  return own_allocations;
}

void* heap_allocate(std::size_t size, std::size_t alignment) noexcept {
  if (too_large(size)) {
    return nullptr;
  }
  void* const block = alignment <= alignof(std::max_align_t) ? std::malloc(size + 1)
                                                             : memalign(alignment, size + 1);
  if (block != nullptr) {
    charge(block, current_owner());
  }
  return block;
}

void* heap_reallocate(void* block, std::size_t size) noexcept {
  if (block == nullptr || too_large(size)) {
    return heap_allocate(size);
  }
  const Owner owner = credit(block);
  void* const moved = std::realloc(block, size + 1);
  if (moved == nullptr) {
    charge(block, owner);
    return nullptr;
  }
  charge(moved, owner);
  return moved;
}

void heap_free(void* block) noexcept {
  if (block != nullptr) {
    credit(block);
    std::free(block);
  }
}

}  // namespace helio

// Every form is replaced, since a sanitizer's runtime would supply any that was left out. They are
// in this file so that whatever links the counts also links them.

void* operator new(std::size_t size) {
  return helio::allocate_or_throw(size, alignof(std::max_align_t));
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return helio::heap_allocate(size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return helio::allocate_or_throw(size, std::to_underlying(alignment));
}
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
  return helio::heap_allocate(size, std::to_underlying(alignment));
}
void* operator new[](std::size_t size) {
  return helio::allocate_or_throw(size, alignof(std::max_align_t));
}
void* operator new[](std::size_t size, const std::nothrow_t&) noexcept {
  return helio::heap_allocate(size);
}
void* operator new[](std::size_t size, std::align_val_t alignment) {
  return helio::allocate_or_throw(size, std::to_underlying(alignment));
}
void* operator new[](std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
  return helio::heap_allocate(size, std::to_underlying(alignment));
}

void operator delete(void* block) noexcept {
  helio::heap_free(block);
}
void operator delete(void* block, std::size_t) noexcept {
  helio::heap_free(block);
}
void operator delete(void* block, std::align_val_t) noexcept {
  helio::heap_free(block);
}
void operator delete(void* block, std::size_t, std::align_val_t) noexcept {
  helio::heap_free(block);
}
void operator delete(void* block, const std::nothrow_t&) noexcept {
  helio::heap_free(block);
}
void operator delete(void* block, std::align_val_t, const std::nothrow_t&) noexcept {
  helio::heap_free(block);
}
void operator delete[](void* block) noexcept {
  helio::heap_free(block);
}
void operator delete[](void* block, std::size_t) noexcept {
  helio::heap_free(block);
}
void operator delete[](void* block, std::align_val_t) noexcept {
  helio::heap_free(block);
}
void operator delete[](void* block, std::size_t, std::align_val_t) noexcept {
  helio::heap_free(block);
}
void operator delete[](void* block, const std::nothrow_t&) noexcept {
  helio::heap_free(block);
}
void operator delete[](void* block, std::align_val_t, const std::nothrow_t&) noexcept {
  helio::heap_free(block);
}
