// Memory for small things that come and go. A block comes from a free list for its size, with no
// header and no lock, so the caller says how large it was when freeing it. The pool takes pages
// from the heap and keeps them: work that repeats stops allocating after its busiest moment.
//
// It is a `memory_resource`, so it serves containers too: `std::pmr::set<int> ids(&pool)`.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <utility>
#include <vector>

namespace helio {

/// For one thread at a time. It must outlive its blocks.
class BlockPool final : public std::pmr::memory_resource {
 public:
  /// A larger block goes straight to the heap and back.
  static constexpr std::size_t largest_pooled = 32 * 1024;

  /// Aligned as `new` does. `size` must not be zero. O(1).
  [[nodiscard]] void* take(std::size_t size) {
    if (size > largest_pooled) {
      return operator new(size);
    }
    FreeBlock*& list = lists_[class_of(size)];
    return list != nullptr ? std::exchange(list, list->next) : carve(size);
  }

  void give_back(void* block, std::size_t size) {
    if (size > largest_pooled) {
      operator delete(block);
    } else {
      FreeBlock*& list = lists_[class_of(size)];
      list = new (block) FreeBlock{list};
    }
  }

  /// Keeps the bytes that fit.
  [[nodiscard]] void* resize(void* block, std::size_t old_size, std::size_t new_size);

 private:
  static constexpr std::size_t grain = alignof(std::max_align_t);
  static constexpr std::size_t largest_even = 256;

  struct FreeBlock {
    FreeBlock* next;
  };

  /// Sizes go up in even steps to 256, and then in four steps to each doubling.
  static constexpr std::size_t step_for(std::size_t size) {
    return size <= largest_even ? grain : std::bit_floor(size - 1) / 4;
  }
  static constexpr std::size_t class_of(std::size_t size) {
    if (size <= largest_even) {
      return (size - 1) / grain;
    }
    const std::size_t doublings = std::bit_width(size - 1) - std::bit_width(largest_even);
    return largest_even / grain + 4 * doublings + (size - 1) / step_for(size) - 4;
  }

  /// Makes a new page into free blocks of this size, and takes the first.
  void* carve(std::size_t size);

  void* do_allocate(std::size_t size, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t size, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::array<FreeBlock*, 44> lists_{};
  std::vector<std::unique_ptr<std::byte[]>> pages_;
};

}  // namespace helio
