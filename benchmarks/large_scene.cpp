// What a cooked scene costs to load and to leave standing, at three sizes. Each is made of trees of
// 100 nodes, every one with a uid of its own, a `Transform` and a `Model`.
#include <cstdio>

#include "benchmarks/race.hpp"
#include "helio/scene/scene.hpp"

namespace helio::bench {
namespace {

Bytes cook_city(std::size_t count) {
  std::vector<SceneNode> nodes(count);
  for (std::size_t index = 0; index < count; ++index) {
    SceneNode& node = nodes[index];
    const std::size_t part = index % 100;
    node.name = text("part_{}", part);
    node.uid = text("building_{}/{}", index / 100, node.name);
    node.parent = part == 0 ? Entity() : cooked_reference(index - (part - 1) % 9 - 1);
    node.components.emplace_back(type_of<Transform>());
    node.components.emplace_back(type_of<Model>());
  }
  return encode_scene(nodes);
}

std::int64_t live_bytes() {
  std::int64_t total = 0;
  for (const HeapUse& use : heap_use()) {
    total += use.live_bytes;
  }
  return total;
}

class City {
 public:
  explicit City(std::size_t nodes) {
    expect(assets_.add({guid, "city.scene", std::string(asset_type::scene)}, cook_city(nodes)));
  }

  void clear() {
    Modules modules;
    modules.push_back(std::make_unique<Scene>(assets_));
    expect(simulation_.emplace(log_, jobs_, 0).start(std::move(modules)));
  }
  void load() {
    expect(simulation_->module<Scene>().load(guid));
    assets_.end_frame();
  }
  void stand(std::size_t ticks) {
    for (std::size_t tick = 0; tick < ticks; ++tick) {
      simulation_->step();
    }
  }

 private:
  static constexpr Guid guid{1};

  static void expect(const Status& status) { HELIO_ASSERT(status, status.error().describe()); }

  Log log_{[](Severity /*severity*/, std::string_view /*over_budget*/) {}};
  JobPool jobs_{1};
  AssetStore assets_{{.memory_budget = 0}};  ///< With no cache, so that each round reads.
  std::optional<Simulation> simulation_;
};

}  // namespace

void large_scene() {
  constexpr std::array<std::size_t, 3> sizes = {1'000'000, 100'000, 10'000};
  constexpr std::size_t ticks = 1000;
  std::array<City, 3> cities = {City(sizes[0]), City(sizes[1]), City(sizes[2])};
  std::vector<Runner> loads;
  std::vector<Runner> stands;
  for (City& city : cities) {
    loads.push_back({"helio", [&city] { city.load(); }, [&city] { city.clear(); }});
    stands.push_back({"helio", [&city] { city.stand(ticks); }});
  }
  const std::vector<double> load = race(loads, 1, 7);
  const std::vector<double> stand = race(stands, ticks, 200);
  const auto each = [&](std::size_t city) { return load[city] / static_cast<double>(sizes[city]); };
  print_row("Load a node of a scene of 1M", each(0), "one of 100,000", each(1), 0);
  print_row("Load a node of a scene of 1M", each(0), "one of 10,000", each(2), 0);
  print_row("A still tick of 1M nodes", stand[0], "of 10,000", stand[2], 0.5);

  cities[0].clear();
  const std::int64_t before = live_bytes();
  cities[0].load();
  std::puts(text("A node of a scene of 1M takes {} bytes; the target is under 400",
                 (live_bytes() - before) / static_cast<std::int64_t>(sizes[0]))
                .c_str());
}

}  // namespace helio::bench
