#pragma once

#include <functional>
#include <span>

#include "helio/jobs/job_pool.hpp"

namespace helio::cooking {

/// Calls `body` with the index of each of `costs`, in parallel and the dearest first, so that the
/// costs of those that run together stay within `budget`. One that is over it runs alone. A thread
/// that has none to start is free to help with the jobs of those that run.
void run_within_budget(JobPool& jobs, std::span<const std::uint64_t> costs, std::uint64_t budget,
                       const std::function<void(std::size_t index)>& body);

}  // namespace helio::cooking
