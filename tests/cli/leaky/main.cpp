// A game with planted faults. One of its modules takes a scene at tick 30, and never lets go of it.
// Another gives scripts numbers that do not come through the journal.
#include "helio/cli/cli.hpp"
#include "helio/platform/process.hpp"
#include "helio/scene/scene.hpp"

namespace helio::testing {
namespace {

class Hoarder final : public Module {
 public:
  [[nodiscard]] std::string_view name() const override { return "hoarder"; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name};
  }

  Status start(Simulation& simulation) override {
    simulation.schedule().add(
        {.name = "hoarder.take", .phase = Phase::BeginFrame, .run = [this, &simulation] {
           AssetStore& assets = simulation.module<Scene>().assets();
           if (simulation.tick() == 30) {
             kept_ = assets.acquire({derive_guid("assets/trophy.scene")}, "the trophy shelf");
             kept_.wait();
           }
         }});
    return {};
  }

 private:
  AssetRef kept_;
};

class Outside final : public Module {
 public:
  [[nodiscard]] std::string_view name() const override { return "outside"; }

  void declare(Registry& registry) override {
    registry.function("outside", "noise", "Another at each call.", {},
                      [] { return Random{entropy()}.fraction(); });
    registry.function("outside", "machine", "The same throughout a process.", {},
                      [] { return environment_variable("MACHINE") ? 2 : 1; });
  }
  Status start(Simulation& /*simulation*/) override { return {}; }
};

}  // namespace
}  // namespace helio::testing

int main(int count, char** arguments) {
  return helio::run_command_line({arguments, static_cast<std::size_t>(count)}, [] {
    helio::Modules modules;
    modules.push_back(std::make_unique<helio::testing::Hoarder>());
    modules.push_back(std::make_unique<helio::testing::Outside>());
    return modules;
  });
}
