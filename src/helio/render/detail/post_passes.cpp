#include "helio/render/detail/post_passes.hpp"

#include "helio/render/detail/filter.hpp"

namespace helio::detail {
namespace {

/// Levels go down to about this height, so the halo spans the same share of any picture.
constexpr std::uint32_t smallest_level = 16;

Vec3 texel_and(Extent size, float number = 0) {
  return {1.0F / Vec2(size.width, size.height), number};
}

gpu::Resource add_users_pass(gpu::FrameGraph& graph, const ViewInputs& view, const PostPass& pass,
                             gpu::Resource light, gpu::Resource depth_in_metres) {
  const Toolkit& kit = view.kit;
  const gpu::Resource processed = graph.add_image("processed light", graph.shape_of(light));
  const gpu::Resource depths = pass.program->interface.reads_scene_depth ? depth_in_metres : light;
  const gpu::Bindings bindings = {
      view.frame, {light, kit.smooth}, pass.parameters, {depths, kit.exact}};
  std::vector<gpu::Use> uses = {{processed, gpu::Access::ColorTarget}};
  add_uses(uses, bindings, gpu::Access::GraphicsRead);
  view.add_screens(uses);
  graph.add_pass({"post-process", std::move(uses), [=, &kit](gpu::Commands& commands) {
                    commands.bind(kit.post_layout, bindings);
                    commands.use(pass.program->post);
                    vkCmdDraw(commands.handle(), 3, 1, 0, 0);
                  }});
  return processed;
}

/// Gives a blur of the light that is over white, at a quarter of its size.
gpu::Resource add_bloom(gpu::FrameGraph& graph, const ViewInputs& view, gpu::Resource light) {
  const Toolkit& kit = view.kit;
  std::vector<gpu::Resource> levels;
  for (gpu::Resource larger = light;
       levels.empty() || graph.shape_of(larger).size.height > smallest_level;
       larger = levels.back()) {
    const bool first = levels.empty();
    const Extent size = graph.shape_of(larger).size;
    levels.push_back(graph.add_image("bloom level", {shrink(size, first ? 4 : 2), light_format}));
    add_filter(graph, view, {"bloom down", kit.bloom_down, {larger, kit.smooth}, {}, levels.back()},
               texel_and(size, first ? 1 : 0));
  }
  gpu::Resource blur = levels.back();
  for (levels.pop_back(); !levels.empty(); levels.pop_back()) {
    blur = add_filter(graph, view,
                      {"bloom up",
                       kit.bloom_up,
                       {levels.back(), kit.smooth},
                       {{blur, kit.smooth}},
                       graph.add_image("bloom blur", graph.shape_of(levels.back()))},
                      texel_and(graph.shape_of(blur).size));
  }
  return blur;
}

}  // namespace

void add_post_passes(gpu::FrameGraph& graph, const ViewInputs& view, gpu::Resource light,
                     gpu::Resource depth_in_metres, bool smooth_edges, const Destination& to) {
  const Toolkit& kit = view.kit;
  const bool lit = view.camera.show == Showing::Lit;
  if (lit && smooth_edges) {
    light = add_filter(graph, view,
                       {"smooth edges",
                        kit.smooth_edges,
                        {light, kit.smooth},
                        {},
                        graph.add_image("smooth light", graph.shape_of(light))},
                       texel_and(view.size));
  }
  for (const PostPass& pass : view.post_passes) {
    light = lit ? add_users_pass(graph, view, pass, light, depth_in_metres) : light;
  }
  // With no bloom nothing reads the halo, and the graph drops its passes.
  const gpu::Resource halo = add_bloom(graph, view, light);
  const float bloom = lit ? view.camera.bloom : 0;
  const bool displayed = view.camera.output != CameraOutput::Texture;
  add_filter(graph, view,
             {displayed ? "tone map" : "into texture",
              displayed ? kit.to_display : kit.to_texture,
              {light, kit.smooth},
              {{bloom > 0 ? halo : light, kit.smooth}},
              to.image,
              to.region},
             bloom);
}

}  // namespace helio::detail
