// Jobs that depend on one another. Build the graph once, and run it as often as needed.
//
//   TaskGraph graph;
//   const auto cull = graph.add("cull", [&] { … });
//   const auto draw = graph.add("draw", [&] { … });
//   graph.order(cull, draw);
//   HELIO_TRY(graph.finish());
//   graph.run(pool);
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "helio/core/error.hpp"
#include "helio/core/graph.hpp"
#include "helio/jobs/job_pool.hpp"

namespace helio {

class TaskGraph {
 public:
  /// Numbered from 0, as added.
  using Task = std::uint32_t;

  /// `name` is for errors and the trace.
  Task add(std::string name, std::function<void()> work);
  /// `after` starts once `before` has ended, and sees all that it wrote.
  void order(Task before, Task after);
  /// Call it after the last `add` or `order`. A cycle is an error that names its tasks.
  Status finish();

  /// Runs each task once, and returns when all have ended. One run at a time; a task may wait, or
  /// run another graph. O(tasks + edges), with no allocation.
  void run(JobPool& pool);

 private:
  /// A cache line each, so that threads which run different tasks write to different lines.
  struct alignas(64) Node {
    std::function<void()> work;
    std::uint32_t needs = 0;
    /// The needs that have not ended, which is all of them between runs. Atomic during one.
    std::uint32_t unmet = 0;
    /// Its range of `followers_`.
    std::uint32_t first_follower = 0;
    std::uint32_t end_follower = 0;
  };
  struct Run;

  /// Notes that one of the task's needs has ended, and returns whether that was the last.
  bool release(Task task);

  std::vector<Node> nodes_;
  std::vector<std::string> names_;
  std::vector<Edge> edges_;
  std::vector<Task> roots_;
  std::vector<Task> followers_;
  bool finished_ = true;
};

}  // namespace helio
