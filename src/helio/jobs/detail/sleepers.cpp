#include "helio/jobs/detail/sleepers.hpp"

namespace helio::detail {

unsigned Sleepers::wake_if(const auto& chosen, unsigned most) {
  unsigned woken = 0;
  for (Bed** link = &newest_; *link != nullptr && woken < most;) {
    Bed& bed = **link;
    if (!chosen(bed)) {
      link = &bed.next;
      continue;
    }
    *link = bed.next;
    --count_;
    waiters_ -= bed.awaited != nullptr ? 1 : 0;
    bed.woken = true;
    bed.alarm.notify_one();
    ++woken;
  }
  return woken;
}

void Sleepers::lie_down(Bed& bed) {
  const std::scoped_lock lock(mutex_);
  bed.next = std::exchange(newest_, &bed);
  ++count_;
  waiters_ += bed.awaited != nullptr ? 1 : 0;
}

void Sleepers::sleep(Bed& bed) {
  std::unique_lock lock(mutex_);
  bed.alarm.wait(lock, [&] { return bed.woken; });
}

void Sleepers::get_up(Bed& bed) {
  const std::scoped_lock lock(mutex_);
  wake_if([&](const Bed& other) { return &other == &bed; });
}

void Sleepers::wake_one_for(const JobGroup* group) {
  const std::scoped_lock lock(mutex_);
  if (group == nullptr || wake_if([&](const Bed& bed) { return bed.awaited == group; }) == 0) {
    wake_if([](const Bed& bed) { return bed.takes_any_job; }, 1);
  }
}

void Sleepers::wake_waiting_for(const JobGroup* group) {
  const std::scoped_lock lock(mutex_);
  wake_if([&](const Bed& bed) {
    return group != nullptr ? bed.awaited == group : bed.awaited != nullptr;
  });
}

void Sleepers::wake_all() {
  if (count_.load() != 0) {
    const std::scoped_lock lock(mutex_);
    wake_if([](const Bed&) { return true; });
  }
}

}  // namespace helio::detail
