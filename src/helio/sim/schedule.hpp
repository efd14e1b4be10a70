// Runs each phase's systems in their stated order, and side by side where that leaves a choice.
//
// Two systems conflict if one writes what the other reads or writes, or if either is exclusive.
// Every such pair must be ordered, directly or through others, so threads never change a result.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "helio/core/error.hpp"
#include "helio/core/graph.hpp"
#include "helio/jobs/job_pool.hpp"
#include "helio/platform/heap.hpp"
#include "helio/sim/system.hpp"

namespace helio {

class TaskGraph;

class Schedule {
 public:
  explicit Schedule(JobPool& jobs);
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;
  ~Schedule();

  void add(System system);
  /// Settles the order. A name that is unknown or given twice, a cycle, or a conflict with no order
  /// is an error.
  Status finish();

  /// Allocates nothing. A system that is ordered against all others runs on the calling thread, so
  /// a phase that is a chain involves no other.
  void run(Phase phase) const;

  /// For finding who changes what: `observer` gets each writer's name as that finishes. While there
  /// is one, systems run one at a time.
  void set_observer(std::function<void(std::string_view writer)> observer) {
    observer_ = std::move(observer);
  }
  void tell_observer(std::string_view writer) const {
    if (observer_) [[unlikely]] {
      observer_(writer);
    }
  }
  /// The system that is running, while there is an observer. Otherwise empty.
  [[nodiscard]] std::string_view running() const { return running_; }

  /// Every phase, with its systems, their order and what they touch, in Graphviz's DOT language.
  [[nodiscard]] std::string to_dot() const;

 private:
  /// Systems that follow all of the stage before, and precede all of the next.
  struct Stage {
    std::vector<std::size_t> systems;  ///< No markers, and in an order that one thread may take.
    std::unique_ptr<TaskGraph> graph;  ///< Null if one thread runs them.
  };

  struct Plan {
    std::vector<System> systems;  ///< As added.
    std::vector<Owner> owners;
    std::vector<Edge> edges;  ///< As stated.
    std::vector<Stage> stages;
  };

  Status settle(Plan& plan);
  void run_system(const Plan& plan, std::size_t index) const;

  JobPool& jobs_;
  std::array<Plan, phase_names.size()> plans_;
  bool finished_ = false;
  std::function<void(std::string_view)> observer_;
  mutable std::string_view running_;
};

}  // namespace helio
