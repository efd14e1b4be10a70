#include "helio/render/detail/views.hpp"

namespace helio::detail {
namespace {

/// Why it can show nothing, or empty.
std::string_view fault_of(const Camera& camera) {
  if (camera.output == CameraOutput::Texture && !camera.texture) {
    return "its `output` is a texture, but it has no `texture`";
  }
  return camera.far <= camera.near ? "`far` must be more than `near`" : "";
}

}  // namespace

std::vector<View> list_views(Scene& scene) {
  std::vector<View> views = {scene.view()};
  scene.world().each<const Camera, const Node, Without<Inactive>>(
      [&](Entity node, const Camera& camera, const Node& identity) {
        if (const std::string_view cause = fault_of(camera); camera.enabled && !cause.empty()) {
          scene.assets().report_once(scene.fault_in(node, text("Camera: {}", cause)));
        }
        const bool draws = camera.output == CameraOutput::Inset ||
                           (camera.output == CameraOutput::Texture && camera.texture);
        if (draws && camera.enabled && !identity.destroyed) {
          views.push_back(scene.view_from(node));
        }
      });
  std::ranges::sort(views, {}, [&](const View& view) {
    const Node* const node = scene.world().get<Node>(view.node);
    const CameraOutput output = view.camera.output;
    return std::tuple(output != CameraOutput::Texture, output, view.camera.priority,
                      node != nullptr ? node->serial : 0);
  });
  return views;
}

gpu::Region viewport_of(const Camera& camera, Extent picture) {
  // Rounding the edges, and not the size, leaves no gap between viewports that meet.
  const auto in_pixels = [&](Vec2 share) {
    return glm::uvec2(
        glm::round(glm::clamp(share, 0.0F, 1.0F) * Vec2(picture.width, picture.height)));
  };
  const glm::uvec2 start = in_pixels(camera.viewport_position);
  const glm::uvec2 end =
      glm::max(in_pixels(camera.viewport_position + camera.viewport_size), start);
  return {start.x, start.y, {end.x - start.x, end.y - start.y}};
}

Sky sky_of(Scene& scene) {
  const Sky* const sky = scene.world().get<Sky>(scene.find_best<Sky>([](const Sky&) { return 0; }));
  return sky != nullptr ? *sky : Sky();
}

std::span<const PostEffect> post_effects_of(Scene& scene, const View& view) {
  const PostProcess* const effects = scene.world().get<PostProcess>(view.node);
  return effects != nullptr ? std::span(effects->list) : std::span<const PostEffect>();
}

}  // namespace helio::detail
