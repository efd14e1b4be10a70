// Times helio and its peers on the same work. They take turns, so that a machine whose speed drifts
// treats all alike, and each is judged by its best round.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace helio::bench {

struct Runner {
  std::string name;
  std::function<void()> run;
  std::function<void()> prepare;  ///< Before each round, and not timed. May be empty.
};

/// Nanoseconds for each item, in the order of `runners`.
std::vector<double> race(std::span<const Runner> runners, std::size_t items, int rounds);

/// Ends the program with status 1 unless the two agree within `tolerance` everywhere.
void expect_same(std::string_view what, std::span<const float> ours, std::span<const float> theirs,
                 float tolerance);

void print_header();
/// `target` is for helio's speed over the peer's; 0 means that there is none.
void print_row(std::string_view workload, double ours, std::string_view peer, double theirs,
               double target);

struct Benchmark {
  std::string_view name;
  void (*run)();
};

void entities();
void iterate();
void jobs();
void large_scene();
void world_matrices();

}  // namespace helio::bench
