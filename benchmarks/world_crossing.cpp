// A flight at 120 m/s over a streaming world of 64×64 cells, with the whole engine, drawing every
// frame. Times are the main thread's processor time, so waiting for the GPU or the disk is not in
// them. Start-up, which is the blocking load and the first frame, is given by itself.
#include <algorithm>
#include <ranges>

#include "benchmarks/race.hpp"
#include "helio/core/text.hpp"
#include "tests/player/crossing.hpp"

namespace helio::bench {
namespace {

using testing::Flown;
using testing::FlownFrame;

constexpr std::int64_t crossing_budget = 16 << 20;
constexpr Extent crossing_picture{320, 180};

/// A cooked project.
class Country {
 public:
  explicit Country(testing::Land land) : land_(land) {
    must(make_land(folder_.path(), land_, log_));
  }

  Flown fly_over(int frames, const std::optional<RenderOptions>& render) {
    Flown flown = must(fly(folder_.path(), land_,
                           {.budget = crossing_budget, .frames = frames, .render = render}, log_));
    if (log_.faults() != 0) {
      give_up({.message = "the crossing had faults"});
    }
    return flown;
  }

 private:
  testing::Land land_;
  TemporaryFolder folder_ = must(TemporaryFolder::create());
  Log log_;
};

/// One figure of each frame, in order of size.
std::vector<double> sorted(std::span<const FlownFrame> frames, auto figure) {
  std::vector<double> all;
  all.reserve(frames.size());
  for (const FlownFrame& frame : frames) {
    all.push_back(static_cast<double>(figure(frame)));
  }
  std::ranges::sort(all);
  return all;
}

double total(std::span<const FlownFrame> frames, auto figure) {
  return std::ranges::fold_left(sorted(frames, figure), 0.0, std::plus());
}

std::string mebibytes(auto bytes) {
  return text("{:.2f} MiB", static_cast<double>(bytes) / (1 << 20));
}

std::string milliseconds(std::span<const double> times) {
  return text("median {:.3f} ms, 99th percentile {:.3f}, worst {:.3f}",
              times[times.size() / 2] / 1e6, times[times.size() * 99 / 100] / 1e6,
              times.back() / 1e6);
}

std::string_view verdict(bool met) {
  return met ? "met" : "missed";
}

void print_memory(const Flown& flown) {
  const std::span frames(flown.frames);
  const auto most = [&](auto figure) { return mebibytes(sorted(frames, figure).back()); };
  print_note(text("Unique meshes and textures: {}, {:.1f} times the budget; {} were read",
                  mebibytes(flown.unique_bytes),
                  static_cast<double>(flown.unique_bytes) / crossing_budget,
                  mebibytes(total(frames, [](auto& frame) { return frame.loads.bytes; }))));
  print_note(text("The ledger's peak at any moment: {} of {}, {}", mebibytes(flown.peak),
                  mebibytes(crossing_budget), verdict(flown.peak <= crossing_budget)));
  print_note(text(
      "The GPU's part, at most at a frame's end: {}; by VMA {}, and {} with the frame's targets",
      most([](auto& frame) { return frame.loads.resident.gpu; }),
      most([](auto& frame) { return frame.drawn.asset_memory; }),
      most([](auto& frame) { return frame.drawn.all_memory; })));
  print_note(text("Levels of quality: {} lowered, {} raised",
                  total(frames, [](auto& frame) { return frame.loads.lowered; }),
                  total(frames, [](auto& frame) { return frame.loads.raised; })));
  std::string line = "The process, at most in each eighth of the way, in MiB:";
  for (std::size_t part = 0, size = frames.size() / 8; part < 8; ++part) {
    const auto bytes = [](auto& frame) { return frame.process_bytes; };
    line += text(" {:.1f}", sorted(frames.subspan(part * size, size), bytes).back() / (1 << 20));
  }
  print_note(line);
}

void print_what_was_drawn(const Flown& flown) {
  const std::span frames(flown.frames);
  const auto range = [&](auto figure) {
    const std::vector<double> all = sorted(frames, figure);
    return text("{} to {}", all.front(), all.back());
  };
  print_note(text("Each frame drew {} of the cells' {} models, and {} stand-ins",
                  range([](auto& frame) { return frame.drawn.instances - frame.drawn.stand_ins; }),
                  range([](auto& frame) { return frame.models; }),
                  range([](auto& frame) { return frame.drawn.stand_ins; })));
  print_note(text("The ground under the camera was on the GPU in {} of {} frames",
                  std::ranges::count(frames, true, &FlownFrame::ground_drawn), frames.size()));
}

std::vector<double> tick_times(const Flown& flown) {
  return sorted(flown.frames, [](const FlownFrame& frame) { return frame.tick_cpu.count(); });
}

/// Nothing is drawn, or the larger view would empty more of the processor's caches between ticks.
/// Both flights are along the diagonal, for as far as the smaller world reaches.
void race_ticks(Country& large, Country& small) {
  constexpr int frames = 150;
  constexpr int rounds = 9;
  const auto mean_tick = [](Country& country) {
    const Flown flown = country.fly_over(frames, {});
    return total(flown.frames, [](auto& frame) { return frame.tick_cpu.count(); }) / frames;
  };
  std::array<double, rounds> in_large{};
  std::array<double, rounds> in_small{};
  for (int round = 0; round < rounds; ++round) {
    in_large[round] = mean_tick(large);
    in_small[round] = mean_tick(small);
  }
  std::ranges::sort(in_large);
  std::ranges::sort(in_small);
  print_row("The mean tick, crossing 64x64 cells", in_large[rounds / 2], "16x16 cells",
            in_small[rounds / 2], 0);
}

}  // namespace

void world_crossing() {
  prepare_vulkan();
  const testing::Land land;
  Country country(land);
  Country small({.cells = 16});
  const auto frames = static_cast<int>(lap_of(land) / testing::Flight().metres_in_tick);
  const Flown large = country.fly_over(frames, RenderOptions{.size = crossing_picture});
  race_ticks(country, small);

  const std::vector<double> streaming =
      sorted(large.frames, [](auto& frame) { return frame.loads.main_thread_cpu.count(); });
  print_note(text("Streaming on the main thread, a frame: {}; under 2 ms: {}",
                  milliseconds(streaming), verdict(streaming.back() < 2e6)));
  print_note(text("A whole tick, while drawing: {}", milliseconds(tick_times(large))));
  print_note(text("Start-up, which is not in those: {:.0f} ms",
                  static_cast<double>(large.start_cpu.count()) / 1e6));
  print_memory(large);
  print_what_was_drawn(large);
}

}  // namespace helio::bench
