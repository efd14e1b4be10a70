#include "helio/jobs/task_graph.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

namespace helio {

TaskGraph::Task TaskGraph::add(std::string name, std::function<void()> work) {
  finished_ = false;
  nodes_.push_back({std::move(work)});
  names_.push_back(std::move(name));
  return static_cast<Task>(nodes_.size() - 1);
}

void TaskGraph::order(Task before, Task after) {
  HELIO_ASSERT(before < nodes_.size() && after < nodes_.size(), "a task is of another graph");
  finished_ = false;
  edges_.push_back({before, after});
  ++nodes_[after].needs;
}

Status TaskGraph::finish() {
  if (const auto sorted = topological_order(nodes_.size(), edges_); !sorted) {
    return fail("these tasks each wait for the next: {}",
                sorted.error().describe([&](std::size_t task) { return names_[task]; }));
  }
  std::ranges::stable_sort(edges_, {}, &Edge::before);
  roots_.clear();
  followers_.clear();
  auto edge = edges_.begin();
  for (Task task = 0; task < nodes_.size(); ++task) {
    Node& node = nodes_[task];
    node.first_follower = static_cast<std::uint32_t>(followers_.size());
    for (; edge != edges_.end() && edge->before == task; ++edge) {
      followers_.push_back(static_cast<Task>(edge->after));
    }
    node.end_follower = static_cast<std::uint32_t>(followers_.size());
    node.unmet = node.needs;
    if (node.needs == 0) {
      roots_.push_back(task);
    }
  }
  finished_ = true;
  return {};
}

bool TaskGraph::release(Task task) {
  const std::atomic_ref unmet(nodes_[task].unmet);
  // The last to arrive has nobody to race with, and can mostly tell so by a plain load.
  if (unmet.load(std::memory_order_acquire) != 1 &&
      unmet.fetch_sub(1, std::memory_order_acq_rel) != 1) {
    return false;
  }
  unmet.store(nodes_[task].needs, std::memory_order_relaxed);
  return true;
}

struct TaskGraph::Run {
  static constexpr Task none = std::numeric_limits<Task>::max();

  TaskGraph& graph;
  JobPool& pool;
  alignas(64) JobGroup group;

  void submit(Task task) {
    const auto run = [](void* context, std::size_t first, std::size_t /*end*/) {
      static_cast<Run*>(context)->follow(static_cast<Task>(first));
    };
    // The job has no name, as each of its tasks has a scope of its own.
    pool.submit({.run = run, .context = this, .begin = task, .group = &group, .name = {}});
  }

  /// Goes on with one of the tasks that each makes ready, so that only the others are queued.
  void follow(Task task) {
    while (task != none) {
      const Node& node = graph.nodes_[task];
      {
        const TraceScope scope(pool.trace(), graph.names_[task], ScopeKind::Job);
        node.work();
      }
      task = none;
      for (std::uint32_t index = node.first_follower; index < node.end_follower; ++index) {
        const Task follower = graph.followers_[index];
        if (!graph.release(follower)) {
          continue;
        }
        if (task == none) {
          task = follower;
        } else {
          submit(follower);
        }
      }
    }
  }
};

void TaskGraph::run(JobPool& pool) {
  HELIO_ASSERT(finished_, "a task graph ran without a `finish` that succeeded");
  Run run{*this, pool, {}};
  for (const Task root : roots_) {
    run.submit(root);
  }
  pool.wait(run.group);
}

}  // namespace helio
