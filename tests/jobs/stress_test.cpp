// Random trees of work, each branch spread over the pool in a random way, must come to the same as
// on one thread with no pool. Results pass through plain memory, so that ThreadSanitizer finds any
// missing order.
#include <numeric>

#include "helio/core/random.hpp"
#include "helio/jobs/task_graph.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

enum class Way : std::uint8_t { Group, TwoGroups, Loop, Graph, Background, Relay, Flood, Count };

using Step = std::function<void(std::size_t)>;

Job step_job(const Step& step, std::size_t index, JobGroup& group) {
  return {[](void* context, std::size_t begin, std::size_t /*end*/) {
            (*static_cast<const Step*>(context))(begin);
          },
          const_cast<Step*>(&step), index, 0, &group};
}

/// Takes each step below `count`. In a `Graph` or `Relay`, a step comes after its half.
void spread(JobPool& pool, Way way, std::size_t count, const Step& step) {
  std::array<JobGroup, 2> groups;
  const Step relay = [&](std::size_t index) {
    step(index);
    if (index + 1 < count) {
      pool.submit(step_job(relay, index + 1, groups[0]));
    }
  };
  TaskGraph graph;
  switch (way) {
    case Way::Loop:
      pool.parallel_for(count, 1, [&](std::size_t index, std::size_t /*end*/) { step(index); });
      break;
    case Way::Graph:
      for (TaskGraph::Task task = 0; task < count; ++task) {
        graph.add("step", [&step, task] { step(task); });
        if (task > 0) {
          graph.order(task / 2, task);
        }
      }
      must(graph.finish());
      graph.run(pool);
      break;
    case Way::Relay:
      pool.submit(step_job(relay, 0, groups[0]));
      break;
    case Way::Background:
      for (std::size_t index = 0; index < count; ++index) {
        pool.submit_background(step_job(step, index, groups[0]));
      }
      break;
    default:
      for (std::size_t index = 0; index < count; ++index) {
        pool.submit(step_job(step, index, groups[way == Way::Group ? 0 : index % 2]));
      }
  }
  pool.wait(groups[0]);
  pool.wait(groups[1]);
}

std::uint64_t random_work(JobPool* pool, std::uint64_t seed, int depth) {
  Random random{seed};
  if (depth == 0) {
    return random.next();
  }
  const auto way = static_cast<Way>(random.below(std::to_underlying(Way::Count)));
  const bool flood = way == Way::Flood && random.below(8) == 0;
  std::vector<std::uint64_t> values(flood ? 1500 : 1 + random.below(5));
  std::ranges::generate(values, [&] { return random.next(); });
  const Step step = [&](std::size_t index) {
    const std::uint64_t earlier = way == Way::Graph || way == Way::Relay ? values[index / 2] : 0;
    values[index] = earlier + random_work(pool, values[index], flood ? 0 : depth - 1);
  };
  if (pool != nullptr) {
    spread(*pool, way, values.size(), step);
  } else {
    std::ranges::for_each(std::views::iota(std::size_t{0}, values.size()), step);
  }
  return std::accumulate(values.begin(), values.end(), seed,
                         [](std::uint64_t sum, std::uint64_t value) { return 31 * sum + value; });
}

TEST(JobStress, NestedWorkFromSeveralThreadsComesToWhatOneThreadGets) {
  constexpr int depth = 4;
  std::uint64_t seed = 0;
  for (const unsigned threads : {1U, 2U, 3U, 4U, 7U, 16U}) {
    for (int round = 0; round < 4; ++round) {
      JobPool pool(threads);
      if (round == 0) {
        pool.trace().start(1 << 16);
      }
      const auto check = [&pool](std::uint64_t own_seed) {
        EXPECT_EQ(random_work(&pool, own_seed, depth), random_work(nullptr, own_seed, depth))
            << "seed " << own_seed;
      };
      std::vector<std::jthread> outsiders;
      outsiders.reserve(round);
      for (int outsider = 0; outsider < round; ++outsider) {
        outsiders.emplace_back(check, ++seed);
      }
      check(++seed);
    }
  }
}

}  // namespace
}  // namespace helio::testing
