// Times helio and its peers on the same work. They take turns, so that a machine whose speed drifts
// treats all alike, and each is judged by its best round.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "helio/core/error.hpp"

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

/// Ends the program with status 1.
[[noreturn]] void give_up(const Error& error);

template <class T>
T must(Result<T> result) {
  if (!result) {
    give_up(result.error());
  }
  return *std::move(result);
}

void print_header();
/// `target` is for helio's speed over the peer's; 0 means that there is none.
void print_row(std::string_view workload, double ours, std::string_view peer, double theirs,
               double target);
/// A line between the rows.
void print_note(std::string_view note);

struct Benchmark {
  std::string_view name;
  void (*run)();
};

void animation();
void block_compression();
void boxes();
void cold_cook();
void editor();
void entities();
void frame_cost();
void idle_cook();
void iterate();
void jobs();
void large_scene();
void mix_voices();
void pack_load();
void paths();
void scripts();
void soak();
void startup();
void time_travel();
void world_crossing();
void world_matrices();

}  // namespace helio::bench
