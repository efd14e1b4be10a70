// A round is started on one of the executor's two workers while the caller sleeps. Its jobs then go
// to that worker's own queue, and its waits run jobs, which is Taskflow's fastest way.
#include <memory>

#include <taskflow/taskflow.hpp>

#include "benchmarks/peers/job_runtimes.hpp"

namespace helio::bench {

Round taskflow_round(EmptyJobs& jobs) {
  return [&jobs, executor = std::make_shared<tf::Executor>(job_threads)] {
    const auto round = [&] {
      tf::TaskGroup group = executor->task_group();
      for (std::size_t job = 0; job < EmptyJobs::count; ++job) {
        group.silent_async([&jobs, job] { jobs.work(job); });
      }
      group.corun();
    };
    executor->async(round).get();
  };
}

Round taskflow_round(LayeredJobs& jobs) {
  const auto graph = std::make_shared<tf::Taskflow>();
  std::vector<tf::Task> tasks;
  for (std::size_t job = 0; job < LayeredJobs::count; ++job) {
    tasks.push_back(graph->emplace([&jobs, job] { jobs.work(job); }));
    if (job >= LayeredJobs::width) {
      for (const std::size_t need : LayeredJobs::needs(job)) {
        tasks[need].precede(tasks[job]);
      }
    }
  }
  return [graph, executor = std::make_shared<tf::Executor>(job_threads)] {
    const auto round = [&] {
      for (std::size_t repeat = 0; repeat < LayeredJobs::repeats; ++repeat) {
        executor->corun(*graph);
      }
    };
    executor->async(round).get();
  };
}

}  // namespace helio::bench
