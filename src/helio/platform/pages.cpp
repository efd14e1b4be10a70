#include "helio/platform/pages.hpp"

#include <new>

#include <sys/mman.h>

namespace helio {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{bytes >= huge_page ? huge_page : array_alignment};
}

}  // namespace

void* allocate_array(std::size_t bytes) {
  void* const block = operator new(bytes, alignment_for(bytes));
  if (bytes >= huge_page) {
    madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);  // Only a hint.
  }
  return block;
}

void free_array(void* block, std::size_t bytes) {
  operator delete(block, alignment_for(bytes));
}

}  // namespace helio
