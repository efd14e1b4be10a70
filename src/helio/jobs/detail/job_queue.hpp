// One thread's jobs: a ring that grows, under a spin lock.
//
// Taking a free lock is one atomic operation, which is also what a push or pop of a lock-free deque
// costs. In return a thief can take many jobs at once, a waiter can pick its own jobs from the
// middle, and any thread can push.
#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "helio/jobs/job_pool.hpp"
#include "helio/platform/heap.hpp"

namespace helio::detail {

struct alignas(64) QueuedJob {
  Job job;
  Owner owner;
};

class SpinLock {
 public:
  void lock() {
    if (held_.exchange(true, std::memory_order_acquire)) [[unlikely]] {
      lock_contended();
    }
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  void lock_contended();

  std::atomic<bool> held_ = false;
};

class alignas(64) JobQueue {
 public:
  /// Takes no lock, so it may be out of date.
  [[nodiscard]] bool looks_empty() const { return size() == 0; }

  void push(const Job& job, Owner owner) {
    const std::scoped_lock lock(lock_);
    QueuedJob& slot = add();
    slot.job = job;
    slot.owner = owner;
  }
  void push(std::span<const QueuedJob> jobs);

  /// Takes the newest job, if it is of `group` or that is null.
  bool pop(QueuedJob& taken, const JobGroup* group) {
    if (looks_empty()) {
      return false;
    }
    const std::scoped_lock lock(lock_);
    return pop_locked(taken, group);
  }

  /// Takes a job of `group` from among the newest `reach`, and brings the group's others there to
  /// the top. O(reach).
  bool dig(QueuedJob& taken, const JobGroup& group, std::size_t reach);

  /// In the order of how soon a thief should act.
  enum class Prospect : std::uint8_t {
    Empty,
    Draining,  ///< The queue's own thread will be done before a thief could be of use.
    TooNew,    ///< It is not known yet how fast that thread gets through it.
    WorthStealing,
  };
  /// A guess, made with no lock. Moving work to another core costs microseconds in cache misses, on
  /// both. Jobs that are left alone for long are always worth stealing.
  Prospect prospect(Duration now);

  /// Takes the older half, or as many as fit, and returns how many.
  std::size_t steal(std::span<QueuedJob> taken);

 private:
  static constexpr std::size_t first_capacity = 512;

  [[nodiscard]] std::size_t size() const { return size_.load(std::memory_order_relaxed); }
  /// Counted from the oldest.
  QueuedJob& at(std::size_t index) { return ring_[(oldest_ + index) & (ring_.size() - 1)]; }

  QueuedJob& add() {
    const std::size_t count = size();
    if (count == ring_.size()) [[unlikely]] {
      grow();
    }
    size_.store(count + 1, std::memory_order_relaxed);
    return at(count);
  }

  bool pop_locked(QueuedJob& taken, const JobGroup* group) {
    const std::size_t count = size();
    if (count == 0 || (group != nullptr && at(count - 1).job.group != group)) {
      return false;
    }
    taken = at(count - 1);
    popped_.store(popped_.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    shrink_to(count - 1);
    return true;
  }

  void shrink_to(std::size_t count) {
    size_.store(count, std::memory_order_relaxed);
    if (count == 0) {
      noticed_at_.store(Duration(), std::memory_order_relaxed);
    }
  }

  void grow();

  SpinLock lock_;
  std::atomic<std::uint16_t> popped_when_noticed_ = 0;
  std::atomic<std::uint16_t> popped_ = 0;  ///< Written under the lock, and wraps.
  /// When a thief first saw that there were jobs. Zero again once there are none.
  std::atomic<Duration> noticed_at_;
  std::atomic<std::size_t> size_ = 0;  ///< Written under the lock.
  std::size_t oldest_ = 0;
  std::vector<QueuedJob> ring_{first_capacity};  ///< Its size is a power of two.
};

}  // namespace helio::detail
