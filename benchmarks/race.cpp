#include "benchmarks/race.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "helio/core/text.hpp"
#include "helio/platform/process.hpp"

namespace helio::bench {

std::vector<double> race(std::span<const Runner> runners, std::size_t items, int rounds) {
  std::vector<double> best(runners.size(), HUGE_VAL);
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t turn = 0; turn < runners.size(); ++turn) {
      const std::size_t index = (turn + round) % runners.size();
      if (runners[index].prepare) {
        runners[index].prepare();
      }
      const Duration start = monotonic_time();
      runners[index].run();
      const auto taken = static_cast<double>((monotonic_time() - start).count());
      best[index] = std::min(best[index], taken / static_cast<double>(items));
    }
  }
  return best;
}

void expect_same(std::string_view what, std::span<const float> ours, std::span<const float> theirs,
                 float tolerance) {
  const auto close = [&](float left, float right) { return std::abs(left - right) <= tolerance; };
  if (!std::ranges::equal(ours, theirs, close)) {
    give_up(fail("helio's results differ from those of {}", what).error());
  }
}

void give_up(const Error& error) {
  std::fputs(text("error: {}\n", error.describe()).c_str(), stderr);
  std::exit(1);
}

void print_header() {
  std::puts(text("{:<46} {:>9}  {:<16} {:>9} {:>9}  {}", "Workload", "helio ns", "Peer", "peer ns",
                 "speed", "Target")
                .c_str());
}

void print_row(std::string_view workload, double ours, std::string_view peer, double theirs,
               double target) {
  const double speed = theirs / ours;
  const std::string verdict =
      target == 0 ? "" : text("{:.2f}x {}", target, speed >= target ? "met" : "missed");
  std::puts(text("{:<46} {:>9.3g}  {:<16} {:>9.3g} {:>8.2f}x  {}", workload, ours, peer, theirs,
                 speed, verdict)
                .c_str());
  std::fflush(stdout);
}

void print_note(std::string_view note) {
  std::puts(text("  {}", note).c_str());
  std::fflush(stdout);
}

}  // namespace helio::bench
