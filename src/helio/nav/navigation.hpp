// The module that finds ways over the navigation meshes, and steers agents along them.
//
// All its state is in components and one resource. The meshes follow from those, and are brought
// up to date whenever they are asked for.
#pragma once

#include "helio/nav/pathfinder.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

class Navigation final : public Module {
 public:
  static constexpr std::string_view module_name = "nav";

  Navigation();
  ~Navigation() override;

  [[nodiscard]] std::string_view name() const override { return module_name; }
  [[nodiscard]] std::vector<std::string_view> needs() const override {
    return {Scene::module_name};
  }
  void declare(Registry& registry) override;
  Status start(Simulation& simulation) override;
  void stop() override;

  /// As the world is now. It lasts until the next call or tick, so take it once for many queries.
  /// O(obstacles, areas, links and patches), unless any has changed.
  Result<const NavGraph*> mesh(std::string_view name = default_nav_mesh);
  /// Null if `from` is off the mesh. It lasts until the next call.
  Result<const FoundPath*> path(Vec3 from, Vec3 to, std::string_view name = default_nav_mesh);

  // These take a node that has a `NavAgent`, and end its following of a `target`.
  void send(Entity agent, Vec3 goal);
  void halt(Entity agent);

  // Presentation only.
  /// Adds the meshes and the agents' paths to the scene's debug lines.
  void draw();
  /// Whether they are drawn in each tick.
  void show(bool shown);

 private:
  struct Running;

  std::unique_ptr<Running> running_;
};

}  // namespace helio
