// Leaves that drift down in the wind, and take on the colours of a palette.
#include "leaves.hpp"

#include "helio/ecs/query.hpp"
#include "helio/player/game.hpp"
#include "helio/scene/scene.hpp"

namespace leaves {
namespace {

using namespace helio;

struct Rest {};

struct Vanish {};

struct Leaf {
  float fall_speed = 1;
  std::variant<Rest, Vanish> landing;
  Guid palette;
};

/// On a leaf that lies on the ground, so that queries pass over it at no cost.
struct Fallen {};

struct Landed {
  Entity leaf;
};

void describe(Description<Rest>& type) {
  type.doc("It stays where it fell.");
}

void describe(Description<Vanish>& type) {
  type.doc("Its node is destroyed.");
}

void describe(Description<Leaf>& type) {
  type.doc("Makes a root node drift down.")
      .field("fall_speed", &Leaf::fall_speed, "In still air.", {.min = 0, .unit = "m/s"})
      .field("landing", &Leaf::landing, "What happens at the ground.")
      .field("palette", &Leaf::palette, "It fades to one of these colours.",
             {.asset_type = palette_type})
      .version(2)
      .migrate(1, [](Migration& old) { old.rename("speed", "fall_speed"); });
}

void describe(Description<Fallen>& /*type*/) {}

void describe(Description<Landed>& type) {
  type.doc("A leaf has reached the ground.").field("leaf", &Landed::leaf);
}

class Leaves final : public Module {
 public:
  [[nodiscard]] std::string_view name() const override { return "leaves"; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name};
  }

  void declare(Registry& registry) override {
    registry.component<Leaf>();
    registry.internal_component<Fallen>();
    registry.resource<Wind>("wind");
    registry.event<Landed>("landed");
  }

  Status start(Simulation& simulation) override {
    simulation_ = &simulation;
    commands_ = &simulation.add_commands();
    falling_.emplace(simulation.world());
    coloured_.emplace(simulation.world());
    landings_ = simulation.events().subscribe<Landed>([this](const Landed& event) { land(event); });
    // They write different components, so they need no order between them.
    simulation.schedule().add({.name = "leaves.drift",
                               .after = {"script.update"},
                               .reads = access<GameTime, Wind, Leaf>(),
                               .writes = access<Transform>(),
                               .run = [this] { drift(); }});
    simulation.schedule().add({.name = "leaves.wither",
                               .after = {"script.update"},
                               .reads = access<GameTime, Leaf>(),
                               .writes = access<Shape>(),
                               .run = [this] { wither(); }});
    return {};
  }

 private:
  void drift() {
    const float seconds = simulation_->time().game.seconds();
    const Vec3 wind = simulation_->world().resource<Wind>().velocity;
    const auto move = [&](Commands& commands, Entity node, Transform& transform, const Leaf& leaf) {
      transform.position += (wind - Vec3(0, leaf.fall_speed, 0)) * seconds;
      if (transform.position.y <= 0) {
        transform.position.y = 0;
        commands.add<Fallen>(node);
        commands.defer([this, node](World&) { simulation_->events().emit(Landed{node}); });
      }
    };
    falling_->each(simulation_->jobs(), *commands_, move);
  }

  void wither() {
    const float share = 0.5F * simulation_->time().game.seconds();
    AssetStore& assets = simulation_->module<Scene>().assets();
    coloured_->each([&](Entity node, Shape& shape, const Leaf& leaf) {
      // A scene holds the assets that it names, so this reads no disk.
      if (const Result<ByteSpan> cooked = assets.load(leaf.palette, palette_type)) {
        const std::span colors = ByteReader(*cooked).read_array<Vec3>();
        const Vec3 now(shape.color.r, shape.color.g, shape.color.b);
        const Vec3 next = glm::mix(now, colors[node.index % colors.size()], share);
        shape.color = {next.r, next.g, next.b};
      }
    });
  }

  void land(const Landed& event) {
    const Leaf* const leaf = simulation_->world().get<Leaf>(event.leaf);
    if (leaf != nullptr && std::holds_alternative<Vanish>(leaf->landing)) {
      simulation_->module<Scene>().destroy(event.leaf);
    }
  }

  Simulation* simulation_ = nullptr;
  Commands* commands_ = nullptr;
  std::optional<Query<Transform, const Leaf, Without<Fallen>, Without<Inactive>>> falling_;
  std::optional<Query<Shape, const Leaf, Without<Inactive>>> coloured_;
  Subscription landings_;
};

}  // namespace
}  // namespace leaves

helio::Modules helio::game_modules() {
  Modules modules;
  modules.push_back(std::make_unique<leaves::Leaves>());
  modules.push_back(leaves::make_streaks());
  return modules;
}
