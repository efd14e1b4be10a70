#include "tests/nav/level.hpp"

namespace helio::testing {
namespace {

Modules modules_of_level(AssetStore& assets) {
  Modules modules;
  modules.push_back(std::make_unique<Scene>(assets));
  modules.push_back(std::make_unique<Physics>());
  modules.push_back(std::make_unique<Navigation>());
  return modules;
}

}  // namespace

std::string json_of(Vec3 vector) {
  return text("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

Blueprint::Blueprint(std::string_view mesh) {
  if (!mesh.empty()) {
    node("mesh", {}, text(R"("NavMesh": {})", mesh));
  }
}

Blueprint& Blueprint::node(std::string_view uid, Vec3 position, std::string_view components,
                           float yaw) {
  nodes += text(R"({}{{"uid": "{}", "components": {{"Transform": {{"position": {}, )"
                R"("rotation": [0, {}, 0, {}]}}{}{}}}}})",
                nodes.empty() ? "" : ",\n", uid, json_of(position), std::sin(yaw / 2),
                std::cos(yaw / 2), components.empty() ? "" : ", ", components);
  return *this;
}

Blueprint& Blueprint::box(Vec3 center, Vec3 size, float yaw) {
  return node(text("box{}", ++boxes), center, text(R"("Collider": {{"size": {}}})", json_of(size)),
              yaw);
}

Blueprint& Blueprint::wall(Vec2 from, Vec2 to) {
  return box(flat::at_height((from + to) / 2.0F, 1.25F), {glm::distance(from, to), 2.5F, 0.2F},
             std::atan2(from.y - to.y, to.x - from.x));
}

Cooked::Cooked() {
  registry = {};
  declared = modules_of_level(unused);
  must(declare_modules(declared, registry));
  write("assets/layers.json", R"(["walker", "glass"])");
}

void Cooked::save(const Blueprint& blueprint) const {
  write("assets/main.scene", text(R"({{"format": "helio.scene", "version": 1, {} "nodes": [{}]}})",
                                  blueprint.top, blueprint.nodes));
}

Level::Level(const Cooked& project, unsigned threads, ByteSpan snapshot) : jobs(threads) {
  must(assets.mount(cooked_folder(project.path())));
  must(simulation.start(modules_of_level(assets)));
  must(snapshot.empty() ? scene().load(project.record("assets/main.scene").guid)
                        : simulation.restore(snapshot));
}

Level::~Level() {
  EXPECT_EQ(lines, "");
}

void Level::step(int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    simulation.step();
    assets.end_frame();
  }
}

int Level::step_until(int most, const std::function<bool()>& done) {
  int ticks = 0;
  for (; ticks < most && !done(); ++ticks) {
    step();
  }
  return ticks;
}

FoundPath Level::path(Vec3 from, Vec3 to, std::string_view mesh) {
  const FoundPath* const found = must(nav().path(from, to, mesh));
  return found != nullptr ? *found : throw std::runtime_error(json_of(from) + " is off the mesh");
}

}  // namespace helio::testing
