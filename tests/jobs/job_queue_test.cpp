#include "helio/jobs/detail/job_queue.hpp"

#include <deque>

#include "helio/core/random.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

using detail::JobQueue;
using detail::QueuedJob;

TEST(JobQueue, KeepsTheOrderOfADequeWhileItWrapsAndGrows) {
  JobQueue queue;
  std::deque<std::size_t> model;
  Random random{5};
  std::array<QueuedJob, 3> taken;
  for (std::size_t step = 0; step < 30'000; ++step) {
    if (const std::uint64_t choice = random.below(10); choice < 7 || model.empty()) {
      queue.push({.begin = step}, {});
      model.push_back(step);
    } else if (choice < 9) {
      ASSERT_TRUE(queue.pop(taken[0], nullptr));
      ASSERT_EQ(taken[0].job.begin, model.back());
      model.pop_back();
    } else {
      const std::size_t count = queue.steal(taken);
      ASSERT_EQ(count, std::min(taken.size(), (model.size() + 1) / 2));
      for (const QueuedJob& job : std::span(taken).first(count)) {
        ASSERT_EQ(job.job.begin, model.front());
        model.pop_front();
      }
    }
  }
  EXPECT_GT(model.size(), 2048U);
}

TEST(JobQueue, IsWorthStealingFromUnlessItsOwnThreadWillSoonBeDone) {
  using namespace std::chrono_literals;
  using enum JobQueue::Prospect;
  const auto prospect_after = [](int queued, int popped, Duration watched) {
    JobQueue queue;
    EXPECT_EQ(queue.prospect(1s), Empty);
    for (int count = 0; count < queued; ++count) {
      queue.push({}, {});
    }
    EXPECT_EQ(queue.prospect(1s), TooNew);
    QueuedJob job;
    for (int count = 0; count < popped; ++count) {
      queue.pop(job, nullptr);
    }
    return queue.prospect(1s + watched);
  };
  EXPECT_EQ(prospect_after(1, 0, 3us), WorthStealing);
  EXPECT_EQ(prospect_after(100, 50, 3us), Draining);
  EXPECT_EQ(prospect_after(100, 5, 3us), WorthStealing);
  EXPECT_EQ(prospect_after(100, 99, 31us), WorthStealing);
}

}  // namespace
}  // namespace helio::testing
