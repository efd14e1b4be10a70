#include "helio/sim/module.hpp"

#include <algorithm>

#include "helio/core/graph.hpp"
#include "helio/sim/game_time.hpp"

namespace helio {

Status declare_modules(Modules& modules, Registry& registry) {
  const auto index_of = [&](std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(modules, name, &Module::name) -
                                    modules.begin());
  };
  std::vector<Edge> edges;
  for (std::size_t index = 0; index < modules.size(); ++index) {
    const Module& module = *modules[index];
    if (index_of(module.name()) != index) {
      return fail("two modules are named \"{}\"", module.name());
    }
    for (const std::string_view need : module.needs()) {
      if (index_of(need) == modules.size()) {
        return fail(R"(the module "{}" needs "{}", which is not there)", module.name(), need);
      }
      edges.push_back({index_of(need), index});
    }
  }
  const auto order = topological_order(modules.size(), edges);
  if (!order) {
    return fail("these modules need each other: {}", order.error().describe([&](std::size_t index) {
      return std::string(modules[index]->name());
    }));
  }
  registry.resource<GameTime>("time");
  Modules sorted;
  for (const std::size_t index : *order) {
    sorted.push_back(std::move(modules[index]));
    sorted.back()->declare(registry);
  }
  modules = std::move(sorted);
  return {};
}

}  // namespace helio
