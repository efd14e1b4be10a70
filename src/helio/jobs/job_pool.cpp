#include "helio/jobs/job_pool.hpp"

#include <algorithm>

#include "helio/core/error.hpp"
#include "helio/jobs/detail/crew.hpp"

namespace helio {
namespace {

/// A loop is claimed in about this many parts for each thread: enough to even out unequal pieces,
/// and too few for the claiming to cost anything.
constexpr std::size_t claims_per_thread = 64;

/// A `parallel_for`. Each thread that joins in claims the next pieces, until none is left.
struct Pieces {
  Job::Function run;
  void* context;
  std::size_t count;
  std::size_t grain;
  std::size_t pieces;
  std::size_t per_claim;
  std::atomic<std::size_t> next = 0;

  void work() {
    for (;;) {
      const std::size_t first = next.fetch_add(per_claim, std::memory_order_relaxed);
      if (first >= pieces) {
        return;
      }
      for (std::size_t piece = first; piece < std::min(first + per_claim, pieces); ++piece) {
        const std::size_t begin = piece * grain;
        run(context, begin, begin + std::min(grain, count - begin));
      }
    }
  }
};

}  // namespace

JobPool::JobPool(unsigned threads) : threads_(threads) {
  HELIO_ASSERT(threads > 0, "a job pool needs a thread");
  const OwnerScope scope(Owner::named("jobs"));
  using detail::Crew;
  foreground_ = std::make_unique<Crew>(Crew::Kind::Foreground, threads - 1, trace_);
  background_ = std::make_unique<Crew>(Crew::Kind::Background, std::max(threads - 1, 1U), trace_);
  Crew::pair(*foreground_, *background_);
  foreground_->start();
}

JobPool::~JobPool() {
  // A thread of either crew may still be looking at the other.
  foreground_->stop();
  background_->stop();
}

detail::Crew& JobPool::own_crew() const {
  return background_->has_this_thread() ? *background_ : *foreground_;
}

void JobPool::submit(const Job& job) {
  own_crew().submit(job);
}

void JobPool::submit_background(const Job& job) {
  std::call_once(background_started_, [this] { background_->start(); });
  background_->submit(job);
}

void JobPool::wait(const JobGroup& group) {
  own_crew().work_until(&group);
}

void JobPool::for_each_piece(std::size_t count, std::size_t grain, Job::Function run, void* context,
                             std::string_view name) {
  HELIO_ASSERT(grain > 0, "the pieces of a parallel_for cannot be empty");
  if (count == 0) {
    return;
  }
  detail::Crew& crew = own_crew();
  const std::size_t pieces = (count - 1) / grain + 1;
  const std::size_t threads = std::min(crew.width(), pieces);
  const std::size_t per_claim = std::max<std::size_t>(pieces / (threads * claims_per_thread), 1);
  Pieces loop{run, context, count, grain, pieces, per_claim};
  const auto work = [&loop] { loop.work(); };
  JobGroup helpers;
  for (std::size_t helper = 1; helper < threads; ++helper) {
    crew.submit(Job::calling(helpers, work, name));
  }
  {
    const detail::Crew::InJob in_job;
    const TraceScope scope(trace_, name, ScopeKind::Job);
    work();
  }
  crew.work_until(&helpers);
}

std::uint64_t JobPool::allocations() const {
  return thread_allocations().load(std::memory_order_relaxed) + foreground_->others_allocations();
}

unsigned JobPool::sleeping() const {
  return foreground_->sleeping() + background_->sleeping();
}

}  // namespace helio
