#include <deque>
#include <memory>

#include <oneapi/tbb/flow_graph.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include "benchmarks/peers/job_runtimes.hpp"

namespace helio::bench {
namespace {

template <class... Policy>
Round flow_graph_round(LayeredJobs& jobs) {
  using tbb::flow::continue_msg;
  struct Flow {
    tbb::task_arena arena{job_threads};
    std::unique_ptr<tbb::flow::graph> graph;
    std::deque<tbb::flow::continue_node<continue_msg, Policy...>> nodes;
  };
  const auto flow = std::make_shared<Flow>();
  // A graph runs in the arena that it was made in.
  flow->arena.execute([&] { flow->graph = std::make_unique<tbb::flow::graph>(); });
  for (std::size_t job = 0; job < LayeredJobs::count; ++job) {
    flow->nodes.emplace_back(*flow->graph, [&jobs, job](const continue_msg&) noexcept {
      jobs.work(job);
      return continue_msg();
    });
    if (job >= LayeredJobs::width) {
      for (const std::size_t need : LayeredJobs::needs(job)) {
        tbb::flow::make_edge(flow->nodes[need], flow->nodes[job]);
      }
    }
  }
  return [flow] {
    flow->arena.execute([&] {
      for (std::size_t repeat = 0; repeat < LayeredJobs::repeats; ++repeat) {
        for (std::size_t root = 0; root < LayeredJobs::width; ++root) {
          flow->nodes[root].try_put(continue_msg());
        }
        flow->graph->wait_for_all();
      }
    });
  };
}

}  // namespace

Round tbb_round(EmptyJobs& jobs) {
  return [&jobs, arena = std::make_shared<tbb::task_arena>(job_threads)] {
    arena->execute([&] {
      tbb::task_group group;
      for (std::size_t job = 0; job < EmptyJobs::count; ++job) {
        group.run([&jobs, job] { jobs.work(job); });
      }
      group.wait();
    });
  };
}

Round tbb_round(LayeredJobs& jobs) {
  return flow_graph_round(jobs);
}

Round tbb_lightweight_round(LayeredJobs& jobs) {
  return flow_graph_round<tbb::flow::lightweight>(jobs);
}

}  // namespace helio::bench
