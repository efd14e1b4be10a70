#include "helio/render/detail/overlay_pass.hpp"

namespace helio::detail {

Result<gpu::Resource> OverlayPass::add_to(gpu::FrameGraph& graph, gpu::FrameRing& frame,
                                          const Toolkit& kit, const Library& library,
                                          const Overlay& overlay, gpu::Resource picture) {
  quads_.clear();
  for (OverlayQuad quad : overlay.quads) {
    if (quad.kind == QuadKind::Image) {
      const std::optional<std::uint32_t> slot = library.slot_of(overlay.textures[quad.source]);
      if (!slot) {
        continue;
      }
      quad.source = *slot;
    }
    quads_.push_back(quad);
  }
  if (quads_.empty()) {
    return picture;
  }
  if (std::exchange(edition_, overlay.coverage_edition) != overlay.coverage_edition) {
    uploaded_ = 0;
  }
  coverage_.write(uploaded_, std::span(overlay.coverage).subspan(uploaded_));
  uploaded_ = overlay.coverage.size();

  struct Constants {
    Vec2 picture_size;
    std::uint32_t filtering;
  };
  const Extent size = graph.shape_of(picture).size;
  const Constants constants{
      {size.width, size.height},
      HELIO_TRY(library.materials().sampler_for({.wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp}))};
  const gpu::Slice quads = HELIO_TRY(frame.stage_all(quads_));
  const gpu::Resource coverage = HELIO_TRY(coverage_.upload(graph, frame));
  const gpu::Bindings bindings = {quads, coverage};
  std::vector<gpu::Use> uses = {{picture.next(), gpu::Access::ColorTarget}};
  add_uses(uses, bindings, gpu::Access::GraphicsRead);
  graph.add_pass(
      {"ui", std::move(uses), [=, &kit, count = gpu::count_of(quads_)](gpu::Commands& commands) {
         commands.bind(kit.overlay_layout, bindings);
         commands.use(kit.overlay);
         commands.push(constants);
         vkCmdDraw(commands.handle(), 4, count, 0, 0);
       }});
  return picture.next();
}

}  // namespace helio::detail
