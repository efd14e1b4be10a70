#include "helio/platform/pages.hpp"

#include <bit>
#include <cstdint>
#include <new>

#include <sys/mman.h>

namespace helio {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

/// Arrays that are walked together would fight for the same lines of the cache if each began on a
/// page, so they begin up to this far in.
constexpr std::size_t stagger_step = 41 * array_alignment;
constexpr std::size_t stagger_steps = 32;

}  // namespace

void* allocate_array(std::size_t bytes) {
  if (bytes < huge_page) {
    return operator new(bytes, std::align_val_t{array_alignment});
  }
  thread_local std::size_t turn = 0;
  const std::size_t offset = turn++ % stagger_steps * stagger_step;
  void* const block = operator new(offset + bytes, std::align_val_t{huge_page});
  madvise(block, (offset + bytes) / huge_page * huge_page, MADV_HUGEPAGE);  // Only a hint.
  return static_cast<std::byte*>(block) + offset;
}

void free_array(void* block, std::size_t bytes) {
  if (bytes < huge_page) {
    operator delete(block, std::align_val_t{array_alignment});
    return;
  }
  const std::size_t offset = std::bit_cast<std::uintptr_t>(block) % huge_page;
  operator delete(static_cast<std::byte*>(block) - offset, std::align_val_t{huge_page});
}

}  // namespace helio
