// A work-stealing pool. Each thread pushes and pops jobs at one end of its own queue; a thread with
// nothing to do steals from the other end of another's, and sleeps if all are empty.
//
//   pool.parallel_for(rows, 256, [&](std::size_t begin, std::size_t end) { … });
//
// Any thread may submit and wait, and runs jobs while it waits. A wait inside a job runs only jobs
// of the group that it waits for, so no job is ever buried under one that needs it: waits deadlock
// only if they form a ring, and a stack is only as deep as the caller's own nesting.
//
// Nothing is allocated for a job, once the queues have grown to what the program needs.
// `TaskGraph` runs jobs that depend on one another.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>

#include "helio/jobs/trace.hpp"

namespace helio {

namespace detail {
class Crew;
}

/// Counts jobs that have not finished. Wait for it before it is destroyed.
class JobGroup {
 public:
  [[nodiscard]] bool done() const { return unfinished_.load() == 0; }

 private:
  friend class detail::Crew;
  std::atomic<std::size_t> unfinished_ = 0;
};

struct Job {
  using Function = void (*)(void* context, std::size_t begin, std::size_t end);

  /// Gets `context`, `begin` and `end` back. The caller keeps the context alive.
  Function run = nullptr;
  void* context = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;
  JobGroup* group = nullptr;
  /// In the trace. It must live until the group is done.
  std::string_view name = "job";

  /// Runs `callable()`. It is not copied, so it must live until the group is done.
  template <class Callable>
  static Job calling(JobGroup& group, Callable& callable, std::string_view name = "job") {
    return {[](void* context, std::size_t, std::size_t) { (*static_cast<Callable*>(context))(); },
            const_cast<void*>(static_cast<const void*>(&callable)),
            0,
            0,
            &group,
            name};
  }
};

class JobPool {
 public:
  /// `threads` counts the calling thread, so 1 starts no other.
  explicit JobPool(unsigned threads);
  JobPool(const JobPool&) = delete;
  JobPool& operator=(const JobPool&) = delete;
  /// Every group must have been waited for.
  ~JobPool();

  /// Without the background threads.
  [[nodiscard]] unsigned threads() const { return threads_; }

  /// Queues the job, and never runs it in this call. What a background job submits is background.
  void submit(const Job& job);
  template <class Callable>
  void submit(JobGroup& group, Callable& callable, std::string_view name = "job") {
    submit(Job::calling(group, callable, name));
  }

  /// For long work. It is run only by the background threads, which have the lowest priority, and
  /// take these jobs oldest first. The first call starts them: `threads() - 1`, and at least one.
  void submit_background(const Job& job);
  template <class Callable>
  void submit_background(JobGroup& group, Callable& callable, std::string_view name = "job") {
    submit_background(Job::calling(group, callable, name));
  }

  /// Runs jobs, or sleeps while there are none that it may run, until the group is done.
  void wait(const JobGroup& group);

  /// Calls `body(begin, end)` for each piece of [0, count) and returns when all are done. Pieces
  /// are `grain` long, but for the last, whatever the number of threads.
  template <class Body>
  void parallel_for(std::size_t count, std::size_t grain, const Body& body,
                    std::string_view name = "parallel_for") {
    for_each_piece(
        count, grain,
        [](void* context, std::size_t begin, std::size_t end) {
          (*static_cast<const Body*>(context))(begin, end);
        },
        const_cast<Body*>(&body), name);
  }

  /// The profiler of whatever runs on this pool.
  [[nodiscard]] Trace& trace() { return trace_; }

  /// How many heap allocations the calling thread and the workers have made. Those of background
  /// threads, and of any other thread in the process, are left out.
  [[nodiscard]] std::uint64_t allocations() const;
  /// How many threads, background ones included, are asleep in the pool for want of work.
  [[nodiscard]] unsigned sleeping() const;

 private:
  void for_each_piece(std::size_t count, std::size_t grain, Job::Function run, void* context,
                      std::string_view name);
  /// The crew that the calling thread works with.
  [[nodiscard]] detail::Crew& own_crew() const;

  Trace trace_;
  unsigned threads_;
  std::unique_ptr<detail::Crew> foreground_;
  std::unique_ptr<detail::Crew> background_;
  std::once_flag background_started_;
};

}  // namespace helio
