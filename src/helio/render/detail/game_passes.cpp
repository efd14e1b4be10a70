#include "helio/render/detail/game_passes.hpp"

#include "helio/render/detail/surface_passes.hpp"

namespace helio::detail {
namespace {

Failure failure_of_pass(std::string_view module, const Error& error) {
  return fail("the render pass of the module \"{}\": {}", module, error.describe());
}

}  // namespace

Result<GamePasses> GamePasses::create(std::span<const DrawingModule* const> modules, Scene& scene,
                                      const Toolkit& kit) {
  const PassSetup setup{
      kit.device, scene,    as_see_through(kit, {}, {}), as_filter({}, light_format),
      kit.smooth, kit.exact};
  GamePasses made;
  for (const DrawingModule* const module : modules) {
    Result<std::unique_ptr<RenderPass>> pass = module->make_pass(setup);
    if (!pass) {
      return failure_of_pass(module->name(), pass.error());
    }
    if (*pass) {
      made.passes_.emplace_back(module->name(), std::move(*pass));
    }
  }
  return made;
}

Result<gpu::Resource> GamePasses::add_light(gpu::FrameGraph& graph, gpu::FrameRing& frame,
                                            Entity camera, const ViewInputs& view,
                                            const ViewDepth& depth) const {
  if (passes_.empty() || view.camera.show != Showing::Lit) {
    return add_surfaces(graph, view, depth, Samples::Resolved);
  }
  PassView open{
      graph,      frame,        camera,          view.size,
      view.frame, depth.buffer, depth.in_metres, add_surfaces(graph, view, depth, Samples::Kept)};
  HELIO_TRY(add_each(&RenderPass::add_geometry, open));
  if (graph.shape_of(open.light).samples != VK_SAMPLE_COUNT_1_BIT) {
    const gpu::Resource resolved = graph.add_image("light", {view.size, light_format});
    graph.add_pass(
        {"resolve light",
         {{open.light.next(), gpu::Access::ColorTarget}, {resolved, gpu::Access::ResolveTarget}}});
    open.light = resolved;
  }
  HELIO_TRY(add_each(&RenderPass::add_filters, open));
  return open.light;
}

Status GamePasses::add_each(Step step, PassView& view) const {
  for (const auto& [module, pass] : passes_) {
    if (const Status added = std::invoke(step, *pass, view); !added) {
      return failure_of_pass(module, added.error());
    }
  }
  return {};
}

}  // namespace helio::detail
