// 5,000 boxes of one metre, 10 × 10 and 50 high, fall into a heap and never sleep: a whole tick of
// the engine with all its modules, beside Jolt alone, each on two threads.
//
// Ticks differ in their work, so the runners take turns at each one. The fall is repeated, each
// tick counts with its best time, and the figure is the mean of those.
#include <algorithm>
#include <numeric>

#include "benchmarks/peers/jolt_boxes.hpp"
#include "benchmarks/race.hpp"
#include "helio/physics/physics.hpp"
#include "helio/player/engine.hpp"

namespace helio::bench {
namespace {

constexpr unsigned box_threads = 2;
constexpr Vec3 floor_size{400, 1, 400};

/// A little apart, and out of line, so that the columns topple.
std::vector<Vec3> box_positions() {
  Random random{7};
  std::vector<Vec3> positions;
  for (int level = 0; level < 50; ++level) {
    for (int place = 0; place < 100; ++place) {
      const Vec3 nudge{random.between(0, 0.08F), 0.6F, random.between(0, 0.08F)};
      positions.push_back(1.1F * Vec3(place % 10, level, place / 10) + nudge);
    }
  }
  return positions;
}

class HelioBoxes {
 public:
  HelioBoxes(std::span<const Vec3> positions, bool contacts) {
    must(simulation_.start(simulation_modules(assets_, {}, {})));
    Scene& scene = simulation_.module<Scene>();
    World& world = simulation_.world();
    world.add(scene.create_node("floor", {}, {.position = {0, -floor_size.y / 2, 0}}),
              Collider{.size = floor_size});
    for (const Vec3 position : positions) {
      const Entity box = boxes_.emplace_back(scene.create_node("box", {}, {.position = position}));
      world.add(box, Collider{.contacts = contacts});
      world.add(box, RigidBody{.can_sleep = false});
    }
  }

  void step() { simulation_.step(); }
  std::vector<Vec3> positions() {
    std::vector<Vec3> all(boxes_.size());
    std::ranges::transform(boxes_, all.begin(), [&](Entity box) {
      return simulation_.module<Scene>().hierarchy().world_matrix(box).position();
    });
    return all;
  }

 private:
  Log log_{[](Severity /*severity*/, std::string_view line) { give_up(fail("{}", line).error()); }};
  JobPool jobs_{box_threads};
  AssetStore assets_;
  Simulation simulation_{log_, jobs_, 0};
  std::vector<Entity> boxes_;
};

void expect_same_places(const std::vector<Vec3>& ours, const std::vector<Vec3>& theirs) {
  const auto floats = [](const std::vector<Vec3>& all) {
    return std::span(reinterpret_cast<const float*>(all.data()), 3 * all.size());
  };
  expect_same("Jolt alone", floats(ours), floats(theirs), 0);
}

}  // namespace

void boxes() {
  constexpr std::size_t ticks = 240;
  constexpr int falls = 3;
  const std::vector<Vec3> positions = box_positions();
  std::array<std::vector<double>, 3> best;
  best.fill(std::vector<double>(ticks, HUGE_VAL));
  for (int fall = 0; fall < falls; ++fall) {
    HelioBoxes plain(positions, false);
    HelioBoxes reporting(positions, true);
    JoltBoxes alone(positions, floor_size, box_threads);
    const auto step_alone = [&] {
      if (!alone.step()) {
        give_up(fail("Jolt alone ran out of room for contacts").error());
      }
    };
    const std::array<Runner, 3> runners = {{{"helio", [&] { plain.step(); }},
                                            {"helio", [&] { reporting.step(); }},
                                            {"Jolt alone", step_alone}}};
    for (const Runner& runner : runners) {
      runner.run();  // helio builds its bodies in the first tick, and Jolt has before it.
    }
    for (std::size_t tick = 0; tick < ticks; ++tick) {
      for (std::size_t turn = 0; turn < runners.size(); ++turn) {
        const std::size_t index = (turn + fall) % runners.size();
        best[index][tick] = std::min(best[index][tick], race({&runners[index], 1}, 1, 1).front());
      }
    }
    expect_same_places(plain.positions(), alone.positions());
    expect_same_places(reporting.positions(), alone.positions());
  }
  const auto mean = [&](std::size_t runner, std::size_t count) {
    const std::span<const double> times = std::span(best[runner]).first(count);
    return std::reduce(times.begin(), times.end()) / static_cast<double>(count);
  };
  print_row("5,000 boxes, a tick", mean(0, ticks), "Jolt alone", mean(2, ticks), 1 / 1.1);
  print_row("5,000 boxes, every contact an event", mean(1, ticks), "Jolt alone", mean(2, ticks), 0);
  constexpr std::size_t in_the_air = 6;
  print_row("5,000 boxes, before any touches", mean(0, in_the_air), "Jolt alone",
            mean(2, in_the_air), 0);
}

}  // namespace helio::bench
