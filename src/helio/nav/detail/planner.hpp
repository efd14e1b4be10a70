// Gives paths to the agents that wait for one, longest waiting first, within the tick's budget.
//
// Searches run in waves of a fixed size, side by side. The budget is looked at only between waves,
// so who gets a path in which tick does not depend on the threads.
#pragma once

#include "helio/jobs/job_pool.hpp"
#include "helio/nav/detail/walker.hpp"
#include "helio/nav/pathfinder.hpp"

namespace helio::detail {

class Planner {
 public:
  void plan(std::span<Walker> walkers, NavBudget& budget, JobPool& jobs);

 private:
  static constexpr std::size_t wave = 8;

  struct Lane {
    Pathfinder finder;
    FoundPath path;
  };

  std::array<Lane, wave> lanes_;
  std::vector<Walker*> waiting_;
};

}  // namespace helio::detail
