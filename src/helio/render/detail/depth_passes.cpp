#include "helio/render/detail/depth_passes.hpp"

#include "helio/render/detail/filter.hpp"
#include "helio/render/detail/mesh_drawing.hpp"

namespace helio::detail {
namespace {

const gpu::Pipeline* depth_pipeline(const Program& program, Surface surface) {
  return &program.depth[surface == Surface::Masked ? 1 : 0];
}

const gpu::Pipeline* shadow_pipeline(const Program& program, Surface surface) {
  return &program.shadow[surface == Surface::Masked ? 1 : 0];
}

void add_depth_pass(gpu::FrameGraph& graph, const ViewInputs& view, std::string_view name,
                    gpu::Resource target, const Visible& visible,
                    std::function<void(const gpu::Commands&)> draw) {
  const gpu::Bindings bindings = mesh_bindings(view, visible.instances);
  std::vector<gpu::Use> uses = {{target, gpu::Access::DepthTarget}};
  add_mesh_uses(uses, view, visible, bindings);
  graph.add_pass(
      {name, std::move(uses), [bindings, draw = std::move(draw), &view](gpu::Commands& commands) {
         commands.bind(view.kit.depth_layout, bindings);
         draw(commands);
       }});
}

void add_camera_depth(gpu::FrameGraph& graph, const ViewInputs& view, std::string_view name,
                      gpu::Resource target, const Visible& visible, std::uint32_t list) {
  add_depth_pass(graph, view, name, target, visible, [=, &view](const gpu::Commands& commands) {
    draw_meshes(commands, view, visible, {view.solid_runs(), depth_pipeline, list});
  });
}

gpu::Resource add_shadow_map(gpu::FrameGraph& graph, const ViewInputs& view, std::string_view name,
                             const ShadowAtlas& atlas, const Visible& visible) {
  const gpu::Resource map = graph.add_image(name, {atlas.size, shadow_format});
  if (atlas.vantage_count == 0) {
    graph.add_pass({name, {{map, gpu::Access::DepthTarget}}});
    return map;
  }
  add_depth_pass(graph, view, name, map, visible, [=, &view](const gpu::Commands& commands) {
    for (std::uint32_t index = 0; index < atlas.vantage_count; ++index) {
      const std::uint32_t vantage = atlas.first_vantage + index;
      const glm::uvec4 region(view.setup.vantages[vantage].region);
      commands.set_viewport({region.x, region.y, {region.z, region.w}});
      draw_meshes(commands, view, visible,
                  {view.solid_runs(), shadow_pipeline, vantage - 1, vantage});
    }
  });
  return map;
}

}  // namespace

ViewDepth add_depth(gpu::FrameGraph& graph, const ViewInputs& view,
                    std::optional<gpu::Resource> seen) {
  ViewDepth depth{graph.add_image("depth", {view.size, depth_format, view.kit.quality.samples})};
  if (seen) {
    depth.early = cull_early(graph, view, *seen);
    add_camera_depth(graph, view, "early depth", depth.buffer, *depth.early, 0);
    depth.visible = cull_late(graph, view, *seen, depth.buffer);
    depth.buffer = depth.buffer.next();
    add_camera_depth(graph, view, "late depth", depth.buffer, depth.visible, 1);
  } else {
    depth.visible = cull_to_frustum(graph, view);
    add_camera_depth(graph, view, "depth", depth.buffer, depth.visible, 0);
  }
  depth.in_metres =
      add_filter(graph, view,
                 {.name = "scene depth",
                  .pipeline = view.kit.scene_depth,
                  .source = {depth.buffer, view.kit.exact},
                  .target = graph.add_image("scene depth", {view.size, scene_depth_format})});
  return depth;
}

gpu::Resource add_ambient_occlusion(gpu::FrameGraph& graph, const ViewInputs& view,
                                    gpu::Resource depth_in_metres) {
  const Toolkit& kit = view.kit;
  const gpu::ImageShape shape{shrink(view.size, 2), occlusion_format};
  const gpu::Resource noisy =
      add_filter(graph, view,
                 {.name = "ambient occlusion",
                  .pipeline = kit.occlusion,
                  .source = {depth_in_metres, kit.exact},
                  .target = graph.add_image("noisy occlusion", shape)},
                 std::array{kit.quality.occlusion_directions, kit.quality.occlusion_steps});
  return add_filter(graph, view,
                    {.name = "blur occlusion",
                     .pipeline = kit.occlusion_blur,
                     .source = {noisy, kit.exact},
                     .target = graph.add_image("occlusion", shape)});
}

ShadowMaps add_shadows(gpu::FrameGraph& graph, const ViewInputs& view) {
  const Visible visible = cull_for_shadows(graph, view);
  return {add_shadow_map(graph, view, "sun shadows", view.setup.sun, visible),
          add_shadow_map(graph, view, "lamp shadows", view.setup.lamps, visible)};
}

}  // namespace helio::detail
