// Threads that steal from one another, with a queue each. A pool has two crews: the foreground,
// which any thread joins while it waits, and the background.
#pragma once

#include <atomic>
#include <thread>
#include <utility>
#include <vector>

#include "helio/jobs/detail/job_queue.hpp"
#include "helio/jobs/detail/sleepers.hpp"

namespace helio::detail {

class Crew {
 public:
  enum class Kind : std::uint8_t { Foreground, Background };

  /// While it lives, the calling thread's waits run only what they wait for.
  class InJob {
   public:
    InJob() : outer_(std::exchange(membership.in_job, true)) {}
    InJob(const InJob&) = delete;
    InJob& operator=(const InJob&) = delete;
    ~InJob() { membership.in_job = outer_; }

   private:
    bool outer_;
  };

  Crew(Kind kind, unsigned workers, Trace& trace);
  /// A thread of one may wait for a job of the other, so each must be able to wake the other's.
  static void pair(Crew& foreground, Crew& background);
  void start();
  /// Returns when the workers have ended.
  void stop();

  [[nodiscard]] bool has_this_thread() const { return membership.crew == this; }
  /// How many threads can share a loop that the calling thread starts.
  [[nodiscard]] std::size_t width() const {
    return kind_ == Kind::Foreground ? seats_.size() : seats_.size() - 1;
  }

  void submit(const Job& job) {
    job.group->unfinished_.fetch_add(1, std::memory_order_relaxed);
    seats_[own_seat()].queue.push(job, current_owner());
    sleepers_.wake_for_job(job.group);
    other_->sleepers_.wake_waiters(job.group);
  }

  /// Runs jobs until `awaited` is done or, if it is null, until `stop`.
  void work_until(const JobGroup* awaited);

  [[nodiscard]] unsigned sleeping() const { return sleepers_.count(); }
  /// Those of the workers, but for the calling thread.
  [[nodiscard]] std::uint64_t others_allocations() const;

 private:
  /// The first is shared by all threads that are not the crew's workers.
  struct Seat {
    JobQueue queue;
    std::thread worker;
    std::atomic<const std::atomic<std::uint64_t>*> allocations = nullptr;
  };

  struct Membership {
    const Crew* crew;
    std::size_t seat;
    bool in_job;  ///< Of any pool.
  };
  static inline constinit thread_local Membership membership{};

  /// Glance at queues without disturbing their threads, or make sure of each under its lock.
  enum class Look : std::uint8_t { Quick, Thorough };

  [[nodiscard]] std::size_t own_seat() const { return has_this_thread() ? membership.seat : 0; }
  /// Thieves go round from their own seats, so that they do not all meet at one queue.
  [[nodiscard]] JobQueue& queue_after_own(std::size_t step) {
    return seats_[(own_seat() + 1 + step) % seats_.size()].queue;
  }
  [[nodiscard]] bool finished(const JobGroup* awaited) const {
    return awaited != nullptr ? awaited->done() : stopping_.load();
  }

  void work(std::size_t seat);
  // Each of these returns whether it ends with a job. `only` is the one group whose jobs may be
  // taken, or null.
  bool search(QueuedJob& job, const JobGroup* awaited, const JobGroup* only);
  bool rest(QueuedJob& job, const JobGroup* awaited, const JobGroup* only);
  bool take_any(QueuedJob& job, const JobGroup* only);
  bool dig(QueuedJob& job, const JobGroup& group, Look look);
  bool steal(QueuedJob& job, JobQueue& victim);

  void run(QueuedJob& job, const JobGroup* awaited);

  Kind kind_;
  Trace& trace_;
  Crew* other_ = nullptr;
  std::vector<Seat> seats_;
  std::atomic<bool> stopping_ = false;
  Sleepers sleepers_;
};

}  // namespace helio::detail
