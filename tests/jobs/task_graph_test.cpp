#include "helio/jobs/task_graph.hpp"

#include <barrier>

#include "tests/support/support.hpp"

namespace helio::testing {
namespace {

// The paths from one corner of a grid to the other number (2n choose n).
TEST(TaskGraph, EachRunKeepsEveryEdgeAndAllocatesNothing) {
  constexpr TaskGraph::Task side = 16;
  for (const unsigned threads : {1U, 2U, 5U}) {
    JobPool pool(threads);
    std::array<std::uint64_t, side * side> paths{};
    std::uint64_t at_start = 0;
    TaskGraph graph;
    for (TaskGraph::Task cell = 0; cell < paths.size(); ++cell) {
      graph.add("cell", [&, cell] {
        paths[cell] = (cell == 0 ? at_start : 0) + (cell % side != 0 ? paths[cell - 1] : 0) +
                      (cell >= side ? paths[cell - side] : 0);
      });
      if (cell % side != 0) {
        graph.order(cell - 1, cell);
      }
      if (cell >= side) {
        graph.order(cell - side, cell);
      }
    }
    must(graph.finish());
    const std::uint64_t allocations = pool.allocations();
    for (at_start = 1; at_start <= 100; ++at_start) {
      graph.run(pool);
      ASSERT_EQ(paths.back(), at_start * 155'117'520);
    }
    EXPECT_EQ(pool.allocations(), allocations);
  }
}

TEST(TaskGraph, TasksThatBecomeReadyTogetherRunAtOnce) {
  JobPool pool(3);
  std::barrier meeting(3);
  std::array<std::thread::id, 3> ran_on;
  TaskGraph graph;
  const TaskGraph::Task root = graph.add("root", [] {});
  for (std::thread::id& thread : ran_on) {
    graph.order(root, graph.add("leaf", [&] {
      thread = std::this_thread::get_id();
      meeting.arrive_and_wait();
    }));
  }
  must(graph.finish());
  graph.run(pool);
  EXPECT_EQ(std::set(ran_on.begin(), ran_on.end()).size(), 3U);
}

TEST(TaskGraph, AChainOfAnyLengthTakesNoStack) {
  JobPool pool(2);
  TaskGraph graph;
  TaskGraph::Task in_turn = 0;
  for (TaskGraph::Task task = 0; task < 200'000; ++task) {
    graph.add({}, [&in_turn, task] { in_turn += in_turn == task ? 1 : 0; });
    if (task > 0) {
      graph.order(task - 1, task);
    }
  }
  must(graph.finish());
  graph.run(pool);
  EXPECT_EQ(in_turn, 200'000U);
}

TEST(TaskGraph, ACycleIsRefusedByName) {
  TaskGraph graph;
  const TaskGraph::Task egg = graph.add("egg", [] {});
  const TaskGraph::Task hen = graph.add("hen", [] {});
  graph.order(egg, hen);
  must(graph.finish());
  graph.order(hen, egg);
  EXPECT_TRUE(contains(error_of(graph.finish()), "egg -> hen -> egg"));
}

}  // namespace
}  // namespace helio::testing
