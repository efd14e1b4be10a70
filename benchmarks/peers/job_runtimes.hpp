// The two job workloads, and the libraries that run them beside helio, each on two threads.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace helio::bench {

inline constexpr unsigned job_threads = 2;

/// Jobs that are submitted one by one, and do only enough to show that each ran once.
struct EmptyJobs {
  static constexpr std::size_t count = 100'000;

  void work(std::size_t job) noexcept { ++runs[job]; }

  std::vector<std::uint32_t> runs = std::vector<std::uint32_t>(count);
};

/// Each job below the first layer needs two of the layer above. It mixes their values into its own,
/// so one that runs early, twice or never changes all that follows.
struct LayeredJobs {
  static constexpr std::size_t width = 50;
  static constexpr std::size_t count = 20 * width;
  /// A round runs the graph this often, to last long enough to time.
  static constexpr std::size_t repeats = 100;

  /// Of a job from `width` on.
  static std::array<std::size_t, 2> needs(std::size_t job) {
    return {job - width, job - job % width - width + (job + 1) % width};
  }

  void work(std::size_t job) noexcept {
    std::uint32_t input = 1;
    if (job >= width) {
      const auto [left, right] = needs(job);
      input = 3 * cells[left].value + cells[right].value;
    }
    cells[job].value = 5 * cells[job].value + input + static_cast<std::uint32_t>(job);
  }

  struct alignas(64) Cell {
    std::uint32_t value = 0;
  };
  std::vector<Cell> cells{count};
};

/// Each sets up its threads and its graph, and returns what runs one round.
using Round = std::function<void()>;
Round tbb_round(EmptyJobs& jobs);
Round tbb_round(LayeredJobs& jobs);
/// With the `lightweight` policy, which runs a node's followers without scheduling them.
Round tbb_lightweight_round(LayeredJobs& jobs);
Round taskflow_round(EmptyJobs& jobs);
Round taskflow_round(LayeredJobs& jobs);

}  // namespace helio::bench
