// A simulation with the scene module, and assets that are made in memory.
#pragma once

#include <memory>
#include <utility>

#include "helio/scene/scene.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {

struct TestWorld : KeptLog {
  explicit TestWorld(unsigned threads = 1, std::uint64_t seed = 0, LoaderOptions loading = {})
      : assets(std::move(loading)), jobs(threads), simulation(log, jobs, seed) {}

  /// Call before `start`.
  template <class T, class... Arguments>
  T& add_module(Arguments&&... arguments) {
    return static_cast<T&>(
        *modules.emplace_back(std::make_unique<T>(std::forward<Arguments>(arguments)...)));
  }

  Guid add_asset(std::string_view path, std::string_view type, ByteSpan cooked);
  void start() { must(simulation.start(std::move(modules))); }
  void step(int ticks = 1);
  World& world() { return simulation.world(); }

  /// A root node at `position`, with these components.
  template <class... Components>
  Entity add_node(std::string_view uid, Vec3 position, Components... components) {
    const Entity node = scene.create_node(uid, {}, {.position = position});
    (world().add(node, std::move(components)), ...);
    return node;
  }

  AssetStore assets;
  JobPool jobs;
  Modules modules;
  Simulation simulation;
  Scene& scene = add_module<Scene>(assets);
};

}  // namespace helio::testing
