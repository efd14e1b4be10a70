// What a job costs: 100,000 that are empty, and a graph of 20 layers of 50, on two threads.
#include <algorithm>
#include <ranges>

#include "benchmarks/peers/job_runtimes.hpp"
#include "benchmarks/race.hpp"
#include "helio/jobs/task_graph.hpp"

namespace helio::bench {
namespace {

constexpr double job_target = 1.5;
constexpr int job_rounds = 40;

/// Lets the workers of the runtime before stop spinning, so that each has the cores to itself.
void let_workers_sleep() {
  sleep_for(std::chrono::milliseconds(10));
}

/// In halves, which a float holds exactly.
std::vector<float> job_results(std::ranges::range auto&& words) {
  std::vector<float> halves;
  for (const std::uint32_t word : words) {
    halves.push_back(static_cast<float>(word >> 16));
    halves.push_back(static_cast<float>(word & 0xffff));
  }
  return halves;
}

std::vector<float> results_of(const EmptyJobs& jobs) {
  return job_results(jobs.runs);
}

std::vector<float> results_of(const LayeredJobs& jobs) {
  return job_results(jobs.cells | std::views::transform(&LayeredJobs::Cell::value));
}

/// helio is first in `runners`, and each works on the data of the same index.
void race_runtimes(std::string_view workload, std::vector<Runner> runners, const auto& data,
                   std::size_t jobs_in_round) {
  for (Runner& runner : runners) {
    runner.prepare = let_workers_sleep;
  }
  const std::vector<double> times = race(runners, jobs_in_round, job_rounds);
  const double fastest_peer = std::ranges::min(std::span(times).subspan(1));
  for (std::size_t peer = 1; peer < runners.size(); ++peer) {
    expect_same(runners[peer].name, results_of(data[0]), results_of(data[peer]), 0);
    print_row(workload, times[0], runners[peer].name, times[peer],
              times[peer] == fastest_peer ? job_target : 0);
  }
}

void race_empty_jobs(JobPool& pool) {
  std::array<EmptyJobs, 3> data;
  const auto round = [&] {
    const auto run = [](void* context, std::size_t job, std::size_t /*end*/) {
      static_cast<EmptyJobs*>(context)->work(job);
    };
    JobGroup group;
    for (std::size_t job = 0; job < EmptyJobs::count; ++job) {
      pool.submit({.run = run, .context = data.data(), .begin = job, .group = &group});
    }
    pool.wait(group);
  };
  race_runtimes(
      "100,000 empty jobs, two threads",
      {{"helio", round}, {"oneTBB", tbb_round(data[1])}, {"Taskflow", taskflow_round(data[2])}},
      data, EmptyJobs::count);
}

void race_layered_jobs(JobPool& pool) {
  std::array<LayeredJobs, 4> data;
  TaskGraph graph;
  for (std::size_t job = 0; job < LayeredJobs::count; ++job) {
    const TaskGraph::Task task = graph.add("job", [&data, job] { data[0].work(job); });
    if (job >= LayeredJobs::width) {
      for (const std::size_t need : LayeredJobs::needs(job)) {
        graph.order(static_cast<TaskGraph::Task>(need), task);
      }
    }
  }
  const Status finished = graph.finish();
  HELIO_ASSERT(finished, finished.error().describe());
  const auto round = [&] {
    for (std::size_t repeat = 0; repeat < LayeredJobs::repeats; ++repeat) {
      graph.run(pool);
    }
  };
  race_runtimes("A graph of 20 layers of 50 jobs, two threads",
                {{"helio", round},
                 {"oneTBB", tbb_round(data[1])},
                 {"oneTBB, light", tbb_lightweight_round(data[2])},
                 {"Taskflow", taskflow_round(data[3])}},
                data, LayeredJobs::count * LayeredJobs::repeats);
}

}  // namespace

void jobs() {
  JobPool pool(job_threads);
  race_empty_jobs(pool);
  race_layered_jobs(pool);
}

}  // namespace helio::bench
