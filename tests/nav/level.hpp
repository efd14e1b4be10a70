// A scene that is written, cooked and run with physics and navigation.
#pragma once

#include "helio/nav/flat.hpp"
#include "helio/nav/navigation.hpp"
#include "helio/physics/physics.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {

/// Of the default mesh: how far a centre keeps from walls, and how finely that is found.
inline constexpr float clearance = 0.42F;
inline constexpr float cell = 0.4F / 3;

/// The components of the two kinds of agent.
inline constexpr std::string_view on_legs = R"("NavAgent": {}, "Character": {})";
inline constexpr std::string_view gliding = R"("NavAgent": {})";

std::string json_of(Vec3 vector);

/// The nodes of a scene. It starts with a `NavMesh`, unless that is empty.
struct Blueprint {
  explicit Blueprint(std::string_view mesh = "{}");

  /// `components` are members of an object.
  Blueprint& node(std::string_view uid, Vec3 position, std::string_view components, float yaw = 0);
  Blueprint& box(Vec3 center, Vec3 size, float yaw = 0);
  /// With its top at 0.
  Blueprint& floor(float side) { return box({0, -0.5F, 0}, {side, 1, side}); }
  /// 2.5 m high and 0.2 thick, on that floor.
  Blueprint& wall(Vec2 from, Vec2 to);

  std::string nodes;
  std::string top;  ///< Members of the scene's own object, each with its comma.
  int boxes = 0;
};

struct Cooked : TestProject {
  Cooked();
  explicit Cooked(const Blueprint& blueprint) : Cooked() { build(blueprint); }

  void save(const Blueprint& blueprint) const;
  void build(const Blueprint& blueprint) {
    save(blueprint);
    must_cook(2);
  }

  Modules declared;
  AssetStore unused;
};

struct Level : KeptLog {
  explicit Level(const Cooked& project, unsigned threads = 1, ByteSpan snapshot = {});
  ~Level();

  void step(int ticks = 1);
  /// Gives how many ticks it took, or `most` if it never was.
  int step_until(int most, const std::function<bool()>& done);
  /// An error or a start off the mesh ends the test.
  FoundPath path(Vec3 from, Vec3 to, std::string_view mesh = default_nav_mesh);

  Scene& scene() { return simulation.module<Scene>(); }
  Navigation& nav() { return simulation.module<Navigation>(); }
  World& world() { return simulation.world(); }
  const NavGraph& graph() { return *must(nav().mesh()); }
  Entity node(std::string_view name) { return scene().find(name); }
  Vec3 place_of(Entity node) { return scene().hierarchy().current_world_matrix(node).position(); }
  const NavAgent& agent(Entity node) { return *world().get<NavAgent>(node); }

  AssetStore assets;
  JobPool jobs;
  Simulation simulation{log, jobs, 0};
};

}  // namespace helio::testing
