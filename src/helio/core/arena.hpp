// Memory for what lives no longer than a tick or a frame. Taking some moves a mark; nothing is
// given back until `reset` gives back all. It is a `memory_resource`, so it serves containers too:
//
//   std::pmr::vector<Entity> hit(&simulation.tick_arena());
//
// When its block is full it borrows from the heap, and the next `reset` makes one block that would
// have held everything. So work that repeats stops allocating after its first time.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <mutex>

namespace helio {

/// Any thread may allocate, but none while `reset` runs.
class Arena final : public std::pmr::memory_resource {
 public:
  explicit Arena(std::size_t capacity = 0);

  /// Ends the life of everything in it, and runs no destructor.
  void reset();

  [[nodiscard]] std::size_t capacity() const { return capacity_; }

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override;
  void do_deallocate(void* /*block*/, std::size_t /*size*/, std::size_t /*alignment*/) override {}
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  std::size_t capacity_;
  std::unique_ptr<std::byte[]> block_;
  std::atomic<std::size_t> wanted_ = 0;  ///< Since the last reset. It may pass the capacity.
  std::mutex overflow_mutex_;
  std::pmr::monotonic_buffer_resource overflow_;
};

}  // namespace helio
