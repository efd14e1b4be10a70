#include "helio/jobs/job_pool.hpp"

#include <latch>

#include <sched.h>
#include <sys/resource.h>

#include "helio/platform/heap.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

class Jobs : public ::testing::TestWithParam<unsigned> {
 protected:
  JobPool pool{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Threads, Jobs, ::testing::Values(1U, 2U, 8U));

TEST_P(Jobs, EachPieceOfALoopRunsOnceWithTheSameBounds) {
  for (const std::size_t count : {0, 1, 7, 8, 100'003}) {
    std::vector<int> visits(count);
    pool.parallel_for(count, 7, [&](std::size_t begin, std::size_t end) {
      const bool regular = begin % 7 == 0 && end == std::min(begin + 7, count);
      for (std::size_t index = begin; index < end; ++index) {
        visits[index] += regular ? 1 : 100;
      }
    });
    EXPECT_EQ(visits, std::vector<int>(count, 1));
  }
}

int fibonacci(JobPool& pool, int number) {
  if (number < 2) {
    return number;
  }
  int left = 0;
  JobGroup group;
  const auto job = [&] { left = fibonacci(pool, number - 1); };
  pool.submit(group, job);
  const int right = fibonacci(pool, number - 2);
  pool.wait(group);
  return left + right;
}

TEST_P(Jobs, JobsStartAndWaitForMoreJobs) {
  EXPECT_EQ(fibonacci(pool, 18), 2584);
}

TEST_P(Jobs, QueuesGrowToHoldAFloodFromAnyThread) {
  std::atomic<int> done = 0;
  const auto job = [&] { ++done; };
  const auto flood = [&] {
    JobGroup group;
    for (int round = 0; round < 20'000; ++round) {
      pool.submit(group, job);
    }
    pool.wait(group);
  };
  std::thread outsider(flood);
  flood();
  outsider.join();
  EXPECT_EQ(done, 40'000);
}

// No job can end until all have started, which takes every thread to steal one.
TEST_P(Jobs, IdleThreadsStealFromTheOneThatSubmits) {
  std::latch together(pool.threads());
  std::vector<std::thread::id> ran_on(pool.threads());
  pool.parallel_for(pool.threads(), 1, [&](std::size_t index, std::size_t /*end*/) {
    ran_on[index] = std::this_thread::get_id();
    together.arrive_and_wait();
  });
  EXPECT_EQ(std::set(ran_on.begin(), ran_on.end()).size(), pool.threads());
}

void until_asleep(const JobPool& pool, unsigned threads) {
  while (pool.sleeping() != threads) {
    std::this_thread::yield();
  }
}

TEST_P(Jobs, IdleWorkersSleepAndAllWakeForWork) {
  for (int round = 0; round < 20; ++round) {
    until_asleep(pool, pool.threads() - 1);
    std::latch together(pool.threads());
    pool.parallel_for(pool.threads(), 1, [&](auto, auto) { together.arrive_and_wait(); });
  }
}

// With one thread, `unrelated` is the newest job when `first` waits. Run there, it would never end.
TEST_P(Jobs, AWaitInAJobLeavesAJobThatWaitsForIt) {
  JobGroup outer;
  JobGroup others;
  std::atomic<bool> first_ended = false;
  std::atomic<int> saw_the_end = 0;
  const auto unrelated = [&] {
    pool.wait(outer);
    saw_the_end += first_ended ? 1 : 0;
  };
  const auto first = [&] {
    JobGroup inner;
    const auto child = [] {};
    pool.submit(inner, child);
    for (int count = 0; count < 100; ++count) {
      pool.submit(others, unrelated);
    }
    pool.wait(inner);
    first_ended = true;
  };
  pool.submit(outer, first);
  pool.wait(outer);
  pool.wait(others);
  EXPECT_EQ(saw_the_end, 100);
}

TEST_P(Jobs, JobsThatWaitNeverPileUpOnOneStack) {
  static thread_local int depth = 0;
  std::atomic<int> piled = 0;
  JobGroup slow;
  JobGroup waiters;
  std::latch begun(1);
  const auto hold = [&] { begun.wait(); };
  std::once_flag once;
  const auto waiter = [&] {
    piled += depth++;
    std::call_once(once, [&] { begun.count_down(); });
    pool.wait(slow);
    --depth;
  };
  pool.submit_background(slow, hold);
  for (int count = 0; count < 2000; ++count) {
    pool.submit(waiters, waiter);
  }
  pool.wait(waiters);
  EXPECT_EQ(piled, 0);
}

TEST_P(Jobs, ForegroundWorkKeepsEveryThreadWhileBackgroundJobsBlock) {
  std::latch released(1);
  const auto long_job = [&] { released.wait(); };
  JobGroup background;
  for (unsigned count = 0; count < 2 * pool.threads(); ++count) {
    pool.submit_background(background, long_job);
  }
  std::latch together(pool.threads());
  pool.parallel_for(pool.threads(), 1, [&](auto, auto) { together.arrive_and_wait(); });
  EXPECT_FALSE(background.done());
  released.count_down();
  pool.wait(background);
}

TEST_P(Jobs, BackgroundJobsAndAllThatTheyStartRunAtTheLowestPriority) {
  std::atomic<int> lowly = 0;
  const auto note = [&] {
    lowly += sched_getscheduler(0) == SCHED_IDLE || getpriority(PRIO_PROCESS, 0) == 19 ? 1 : 0;
  };
  JobGroup group;
  const auto job = [&] {
    note();
    pool.submit(group, note);
    pool.parallel_for(50, 1, [&](auto, auto) { note(); });
  };
  pool.submit_background(group, job);
  pool.wait(group);
  EXPECT_EQ(lowly, 52);
}

TEST(BackgroundJobs, StartOldestFirst) {
  JobPool pool(1);
  std::vector<std::size_t> order;
  const auto note = [](void* context, std::size_t index, std::size_t /*end*/) {
    static_cast<std::vector<std::size_t>*>(context)->push_back(index);
  };
  JobGroup group;
  for (std::size_t index = 0; index < 200; ++index) {
    pool.submit_background({.run = note, .context = &order, .begin = index, .group = &group});
  }
  pool.wait(group);
  EXPECT_EQ(order.size(), 200U);
  EXPECT_TRUE(std::ranges::is_sorted(order));
}

TEST(BackgroundJobs, GetAForegroundJobThatTheyWaitForThoughNoThreadIsFree) {
  JobPool pool(1);
  bool ran = false;
  const auto innermost = [&] { ran = true; };
  const auto outermost = [&] {
    JobGroup foreground;
    JobGroup background;
    const auto middle = [&] { pool.wait(foreground); };
    pool.submit(foreground, innermost);
    pool.submit_background(background, middle);
    pool.wait(background);
  };
  JobGroup group;
  pool.submit(group, outermost);
  pool.wait(group);
  EXPECT_TRUE(ran);
}

TEST_P(Jobs, AJobHasItsSubmittersOwnerAndOnlyForegroundAllocationsAreThePools) {
  const Owner owner = Owner::named("jobs.test");
  const auto allocate = [] { heap_free(heap_allocate(1)); };
  JobGroup group;
  pool.submit_background(group, allocate);
  pool.wait(group);

  const std::uint64_t owner_before = heap_use(owner).allocations;
  const std::uint64_t pool_before = pool.allocations();
  {
    const OwnerScope scope(owner);
    std::latch together(pool.threads());
    pool.parallel_for(pool.threads(), 1, [&](auto, auto) {
      together.arrive_and_wait();
      allocate();
    });
    pool.submit_background(group, allocate);
    pool.wait(group);
  }
  EXPECT_EQ(pool.allocations() - pool_before, pool.threads());
  EXPECT_EQ(heap_use(owner).allocations - owner_before, pool.threads() + 1);
}

}  // namespace
}  // namespace helio::testing
