#include "helio/jobs/detail/job_queue.hpp"

#include <algorithm>

#include <immintrin.h>

#include "helio/platform/process.hpp"

namespace helio::detail {

void SpinLock::lock_contended() {
  // Far longer than the lock is held by a thread that is running.
  constexpr int spins_before_nap = 1024;
  for (int spins = 0;
       held_.load(std::memory_order_relaxed) || held_.exchange(true, std::memory_order_acquire);) {
    if (spins < spins_before_nap) {
      ++spins;
      _mm_pause();
    } else {
      // The holder has lost its core. Yielding would not give it back to one of lower priority.
      sleep_for(std::chrono::microseconds(20));
    }
  }
}

void JobQueue::push(std::span<const QueuedJob> jobs) {
  const std::scoped_lock lock(lock_);
  for (const QueuedJob& job : jobs) {
    add() = job;
  }
}

bool JobQueue::dig(QueuedJob& taken, const JobGroup& group, std::size_t reach) {
  const std::scoped_lock lock(lock_);
  const std::size_t bottom = size() - std::min(reach, size());
  for (std::size_t index = size(), top = size(); index-- > bottom;) {
    if (at(index).job.group == &group) {
      std::swap(at(index), at(--top));
    }
  }
  return pop_locked(taken, &group);
}

JobQueue::Prospect JobQueue::prospect(Duration now) {
  constexpr Duration shortest_watch = std::chrono::microseconds(2);
  // About what it takes to wake a thread: work that is over sooner gains nothing from another.
  constexpr Duration patience = std::chrono::microseconds(30);
  if (looks_empty()) {
    return Prospect::Empty;
  }
  const std::uint16_t popped = popped_.load(std::memory_order_relaxed);
  const Duration noticed_at = noticed_at_.load(std::memory_order_relaxed);
  if (noticed_at == Duration()) {
    popped_when_noticed_.store(popped, std::memory_order_relaxed);
    noticed_at_.store(now, std::memory_order_relaxed);
    return Prospect::TooNew;
  }
  const Duration watched = now - noticed_at;
  if (watched < shortest_watch) {
    return Prospect::TooNew;
  }
  // At the pace seen so far, the rest will take `watched * left / taken`.
  const auto left = static_cast<std::int64_t>(size());
  const auto taken =
      static_cast<std::uint16_t>(popped - popped_when_noticed_.load(std::memory_order_relaxed));
  return watched < patience && watched * left < patience * taken ? Prospect::Draining
                                                                 : Prospect::WorthStealing;
}

std::size_t JobQueue::steal(std::span<QueuedJob> taken) {
  const std::scoped_lock lock(lock_);
  const std::size_t count = std::min((size() + 1) / 2, taken.size());
  for (std::size_t index = 0; index < count; ++index) {
    taken[index] = at(index);
  }
  oldest_ += count;
  shrink_to(size() - count);
  return count;
}

void JobQueue::grow() {
  const OwnerScope scope(Owner::named("jobs"));
  std::vector<QueuedJob> larger(2 * ring_.size());
  for (std::size_t index = 0; index < size(); ++index) {
    larger[index] = at(index);
  }
  ring_ = std::move(larger);
  oldest_ = 0;
}

}  // namespace helio::detail
