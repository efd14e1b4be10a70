#include "helio/jobs/detail/crew.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <immintrin.h>

#include "helio/core/text.hpp"
#include "helio/platform/thread.hpp"

namespace helio::detail {
namespace {

using namespace std::chrono_literals;

/// A look at another thread's queue takes a cache line from it. With a pause between looks, a
/// thread that submits many small jobs keeps its speed, and they are stolen in batches.
constexpr Duration between_looks = 1us;
constexpr Duration between_looks_at_draining = 8us;
/// Waking takes tens of microseconds, so a thread looks for about that long before it sleeps.
constexpr Duration search_before_sleep = 50us;
constexpr std::size_t most_stolen = 64;
/// How far down a quick look digs for a group's job.
constexpr std::size_t quick_reach = 16;

/// Returns the time at its end.
Duration spin_until(Duration time) {
  for (;;) {
    if (const Duration now = monotonic_time(); now >= time) {
      return now;
    }
    _mm_pause();
  }
}

}  // namespace

Crew::Crew(Kind kind, unsigned workers, Trace& trace)
    : kind_(kind), trace_(trace), seats_(workers + 1) {}

void Crew::pair(Crew& foreground, Crew& background) {
  foreground.other_ = &background;
  background.other_ = &foreground;
}

void Crew::start() {
  const OwnerScope scope(Owner::named("jobs"));
  for (std::size_t seat = 1; seat < seats_.size(); ++seat) {
    std::string name = text("{} {}", kind_ == Kind::Foreground ? "worker" : "background", seat);
    seats_[seat].worker = std::thread([this, seat, name = std::move(name)] {
      set_thread_name(name.c_str());
      work(seat);
    });
  }
}

void Crew::stop() {
  stopping_ = true;
  sleepers_.wake_all();
  for (Seat& seat : seats_) {
    if (seat.worker.joinable()) {
      seat.worker.join();
    }
  }
}

std::uint64_t Crew::others_allocations() const {
  std::uint64_t total = 0;
  for (const Seat& seat : seats_) {
    const std::atomic<std::uint64_t>* const count = seat.allocations.load();
    if (count != nullptr && count != &thread_allocations()) {
      total += count->load(std::memory_order_relaxed);
    }
  }
  return total;
}

void Crew::work(std::size_t seat) {
  if (kind_ == Kind::Background) {
    make_thread_background();
  }
  membership = {this, seat, false};
  seats_[seat].allocations = &thread_allocations();
  work_until(nullptr);
}

void Crew::work_until(const JobGroup* awaited) {
  // Any other job might wait for the one that this thread is in, and would lie on top of it.
  const JobGroup* const only = membership.in_job ? awaited : nullptr;
  JobQueue& own = seats_[own_seat()].queue;
  QueuedJob job;
  while (!finished(awaited)) {
    if (own.pop(job, only) || search(job, awaited, only) ||
        (!finished(awaited) && rest(job, awaited, only))) {
      run(job, awaited);
    }
  }
}

bool Crew::search(QueuedJob& job, const JobGroup* awaited, const JobGroup* only) {
  using Prospect = JobQueue::Prospect;
  Duration now = monotonic_time();
  Duration next_look = now;
  for (Duration last_seen = now; now - last_seen < search_before_sleep && !finished(awaited);
       now = spin_until(now + between_looks)) {
    if (only != nullptr && dig(job, *only, Look::Quick)) {
      return true;
    }
    if (only != nullptr || now < next_look) {
      continue;
    }
    Prospect soonest = Prospect::Empty;
    for (std::size_t step = 0; step < seats_.size(); ++step) {
      JobQueue& victim = queue_after_own(step);
      const Prospect prospect = victim.prospect(now);
      if (prospect == Prospect::WorthStealing && steal(job, victim)) {
        return true;
      }
      soonest = std::max(soonest, prospect);
    }
    // While there are jobs, a thread that slept would only have to be woken again.
    last_seen = soonest != Prospect::Empty ? now : last_seen;
    next_look = soonest == Prospect::Draining ? now + between_looks_at_draining : now;
  }
  return false;
}

bool Crew::take_any(QueuedJob& job, const JobGroup* only) {
  if (only != nullptr) {
    // Every foreground thread may be inside a job that waits for this background one.
    return dig(job, *only, Look::Thorough) ||
           (kind_ == Kind::Background && other_->dig(job, *only, Look::Thorough));
  }
  for (std::size_t step = 0; step < seats_.size(); ++step) {
    if (steal(job, queue_after_own(step))) {
      return true;
    }
  }
  return false;
}

bool Crew::dig(QueuedJob& job, const JobGroup& group, Look look) {
  return std::ranges::any_of(seats_, [&](Seat& seat) {
    return look == Look::Thorough
               ? seat.queue.dig(job, group, std::numeric_limits<std::size_t>::max())
               : !seat.queue.looks_empty() && seat.queue.dig(job, group, quick_reach);
  });
}

// Not inlined, to keep its buffer off the stack while jobs run.
[[gnu::noinline]] bool Crew::steal(QueuedJob& job, JobQueue& victim) {
  std::array<QueuedJob, most_stolen> loot;
  // Background jobs are long, and start in their order if they are taken singly.
  const std::size_t count =
      victim.steal(std::span(loot).first(kind_ == Kind::Foreground ? loot.size() : 1));
  if (count == 0) {
    return false;
  }
  job = loot[0];
  if (count > 1) {
    seats_[own_seat()].queue.push(std::span(loot).subspan(1, count - 1));
    // For a moment these were in no queue, so anyone may have gone to sleep without them.
    sleepers_.wake_all();
    other_->sleepers_.wake_waiters(nullptr);
  }
  return true;
}

bool Crew::rest(QueuedJob& job, const JobGroup* awaited, const JobGroup* only) {
  Sleepers::Bed bed{.awaited = awaited, .takes_any_job = only == nullptr};
  sleepers_.lie_down(bed);
  bool found = take_any(job, only);
  if (found || finished(awaited)) {
    sleepers_.get_up(bed);
  } else {
    sleepers_.sleep(bed);
    found = !finished(awaited) && take_any(job, only);
  }
  // This thread may have been the one woken for a job that it is not going to run.
  if (!std::ranges::all_of(seats_, &JobQueue::looks_empty, &Seat::queue)) {
    sleepers_.wake_for_job(nullptr);
  }
  return found;
}

// A group cannot end while another of its jobs is in hand, so a run of them is counted off at once.
void Crew::run(QueuedJob& job, const JobGroup* awaited) {
  JobGroup* const group = job.job.group;
  JobQueue& own = seats_[own_seat()].queue;
  const InJob in_job;
  std::size_t count = 0;
  do {
    const OwnerScope owner(job.owner);
    const TraceScope scope(trace_, job.job.name, ScopeKind::Job);
    job.job.run(job.job.context, job.job.begin, job.job.end);
    ++count;
  } while ((group == awaited || !finished(awaited)) && own.pop(job, group));

  if (group->unfinished_.fetch_sub(count) == count) {
    sleepers_.wake_waiters(group);
    other_->sleepers_.wake_waiters(group);
  }
}

}  // namespace helio::detail
