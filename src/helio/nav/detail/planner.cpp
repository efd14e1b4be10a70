#include "helio/nav/detail/planner.hpp"

#include "helio/nav/detail/following.hpp"

namespace helio::detail {
namespace {

std::int64_t search_limit_of(const NavAgent& agent, const NavBudget& budget) {
  return budget.search_limit << std::clamp<std::int64_t>(agent.doublings, 0, 30);
}

}  // namespace

void Planner::plan(std::span<Walker> walkers, NavBudget& budget, JobPool& jobs) {
  waiting_.clear();
  for (Walker& walker : walkers) {
    if (walker.agent->asked >= 0 && walker.walks()) {
      waiting_.push_back(&walker);
    }
  }
  std::ranges::sort(waiting_, {}, [](const Walker* walker) {
    return std::pair(walker->agent->asked, walker->node);
  });
  std::int64_t left = budget.budget - budget.debt;
  for (std::span rest = waiting_; left > 0 && !rest.empty();) {
    const std::span now = rest.first(std::min(wave, rest.size()));
    rest = rest.subspan(now.size());
    const auto search = [&](std::size_t index, std::size_t /*end*/) {
      Walker& walker = *now[index];
      auto& [finder, path] = lanes_[index];
      finder.find(*walker.graph, walker.spot, walker.agent->goal,
                  search_limit_of(*walker.agent, budget), path);
      take_path(walker, path);
    };
    jobs.parallel_for(now.size(), 1, search, "find a path");
    for (const Lane& lane : std::span(lanes_).first(now.size())) {
      left -= lane.path.work;
    }
  }
  budget.debt = std::max<std::int64_t>(-left, 0);
}

}  // namespace helio::detail
