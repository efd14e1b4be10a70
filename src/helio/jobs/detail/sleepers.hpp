// The threads of a crew that have nothing to do, each woken only for what it can use.
//
// A thread lies down, looks once more for what it wants, and only then sleeps. Whoever provides
// that publishes it first and looks for sleepers after. A job is published under its queue's lock,
// and the end of a group by a sequentially consistent operation, so one of the two sees the other
// and no wake-up is lost. With nobody asleep, a call to wake costs one load.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "helio/jobs/job_pool.hpp"

namespace helio::detail {

/// Groups are only compared here, never read: one that is done may be gone already.
class alignas(64) Sleepers {
 public:
  struct Bed {
    const JobGroup* awaited = nullptr;  ///< Null for an idle worker.
    bool takes_any_job = true;
    bool woken = false;
    Bed* next = nullptr;
    std::condition_variable alarm;
  };

  void lie_down(Bed& bed);
  /// After `lie_down`, one of these two must follow.
  void sleep(Bed& bed);
  void get_up(Bed& bed);

  /// Those who wait for `group`; or if there are none, or it is null, one who takes any job.
  void wake_for_job(const JobGroup* group) {
    if (count_.load() != 0) {
      wake_one_for(group);
    }
  }
  /// Those who wait for `group`, or for any group if it is null.
  void wake_waiters(const JobGroup* group) {
    if (waiters_.load() != 0) {
      wake_waiting_for(group);
    }
  }
  void wake_all();

  [[nodiscard]] unsigned count() const { return count_.load(); }

 private:
  void wake_one_for(const JobGroup* group);
  void wake_waiting_for(const JobGroup* group);
  /// Under the mutex. Returns how many it woke.
  unsigned wake_if(const auto& chosen, unsigned most = ~0U);

  std::atomic<unsigned> count_ = 0;
  std::atomic<unsigned> waiters_ = 0;  ///< Those of `count_` who wait for a group.
  std::mutex mutex_;
  Bed* newest_ = nullptr;  ///< Woken first, as its cache is the warmest.
};

}  // namespace helio::detail
