#include "helio/render/detail/foregrounds.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "helio/scene/effects.hpp"

namespace helio::detail {
namespace {

/// The node itself, or the nearest above it, that has a `T`. Null if there is none.
template <class T>
Entity nearest_with(Scene& scene, Entity node) {
  while (node && !scene.world().has<T>(node)) {
    node = scene.hierarchy().parent(node);
  }
  return node;
}

}  // namespace

std::vector<Entity> Foregrounds::follow() {
  const std::vector<Member> before = std::exchange(members_, {});
  lenses_.clear();
  scene_.world().each<const Foreground, Without<Inactive>>(
      [&](Entity root, const Foreground& foreground) {
        const std::uint32_t lens = number_for(root, foreground.fov);
        scene_.hierarchy().each_in_subtree(root, [&](Entity node) {
          if (nearest_with<Foreground>(scene_, node) == root) {
            members_.emplace_back(node, lens);
          }
        });
      });
  std::ranges::sort(members_);
  std::vector<Member> changed;
  std::ranges::set_symmetric_difference(before, members_, std::back_inserter(changed));
  return {std::from_range, std::views::keys(changed)};
}

std::uint32_t Foregrounds::number_for(Entity node, float fov) {
  const Entity above = nearest_with<Camera>(scene_, node);
  const Lens lens{above ? above : scene_.view().node, fov};
  const auto index = static_cast<std::uint32_t>(std::ranges::find(lenses_, lens) - lenses_.begin());
  if (index + 1 >= max_lenses) {
    scene_.assets().report_once(scene_.fault_in(
        node, text("Foreground: at most {} can differ in their camera or `fov`", max_lenses - 1)));
    return 0;
  }
  if (index == lenses_.size()) {
    lenses_.push_back(lens);
  }
  return index + 1;
}

std::uint32_t Foregrounds::lens_of(Entity node) const {
  const auto found = std::ranges::lower_bound(members_, node, {}, &Member::first);
  return found != members_.end() && found->first == node ? found->second : 0;
}

void Foregrounds::set_up(FrameData& data, const View& view) const {
  if (lenses_.empty() || !scene_.world().has<Camera>(view.node) ||
      view.camera.projection != Projection::Perspective) {
    return;
  }
  // A rig turns the view ahead of its node, and what it holds must not trail behind.
  const View held = scene_.view_from(view.node);
  data.foreground_projection =
      data.view_projection * to_mat4(to_affine(Pose{view.position, view.rotation}) *
                                     inverse(to_affine(Pose{held.position, held.rotation})));
  constexpr float narrowest = 0.01F;
  for (std::size_t number = 1; const auto& [camera, fov] : lenses_) {
    const float own = fov > 0 ? std::max(fov, narrowest) : view.camera.fov;
    data.foreground_zooms[number++] =
        camera == view.node ? std::tan(view.camera.fov / 2) / std::tan(own / 2) : 0;
  }
}

}  // namespace helio::detail
