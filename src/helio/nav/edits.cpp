#include "helio/nav/edits.hpp"

#include "helio/nav/components.hpp"

namespace helio {

void gather_cuts(Scene& scene, std::vector<NavCut>& cuts) {
  cuts.clear();
  const auto add = [&](Entity node, const Pose& box, float cost) {
    if (scene.valid(node)) {
      cuts.emplace_back(scene.hierarchy().current_world_matrix(node) * to_affine(box), cost);
    }
  };
  scene.world().each<const NavObstacle, Without<Inactive>>(
      [&](Entity node, const NavObstacle& obstacle) {
        if (obstacle.blocking) {
          add(node, {.position = obstacle.offset, .scale = obstacle.size}, NavCut::blocked);
        }
      });
  scene.world().each<const NavArea, Without<Inactive>>(
      [&](Entity node, const NavArea& area) { add(node, {.scale = area.size}, area.cost); });
}

void gather_jumps(Scene& scene, std::string_view mesh, std::vector<NavJump>& jumps) {
  jumps.clear();
  scene.world().each<const NavLink, Without<Inactive>>([&](Entity node, const NavLink& link) {
    if (link.mesh != mesh || !scene.valid(node)) {
      return;
    }
    const Affine place = scene.hierarchy().current_world_matrix(node);
    const Vec3 landing = place.transform_point(link.to);
    jumps.emplace_back(place.position(), landing, link.cost, link.height);
    if (link.both_ways) {
      jumps.emplace_back(landing, place.position(), link.cost, link.height);
    }
  });
}

}  // namespace helio
