#pragma once

#include <atomic>
#include <thread>

#include "helio/platform/process.hpp"
#include "helio/player/testing/suite.hpp"

namespace helio::detail {

/// Calls `run(index)` to fill in each of `results`, and times and reports it. They get threads of
/// their own, as each blocks for long and has a job pool.
void run_side_by_side(const TestOptions& options, std::span<TestResult> results, auto run) {
  std::atomic<std::size_t> next = 0;
  std::mutex reporting;
  const auto work = [&] {
    for (std::size_t index = next++; index < results.size(); index = next++) {
      const Duration start = monotonic_time();
      run(index);
      results[index].seconds = std::chrono::duration<double>(monotonic_time() - start).count();
      const std::scoped_lock lock(reporting);
      options.report(results[index]);
    }
  };
  std::vector<std::jthread> others;
  while (others.size() + 1 < std::min<std::size_t>(options.threads, results.size())) {
    others.emplace_back(work);
  }
  work();
}

}  // namespace helio::detail
