#include "helio/render/detail/outline_pass.hpp"

#include "helio/render/detail/filter.hpp"
#include "helio/render/detail/mesh_drawing.hpp"

namespace helio::detail {

Result<gpu::Resource> add_outline(gpu::FrameGraph& graph, gpu::FrameRing& frame,
                                  const ViewInputs& view, const DrawList& draws,
                                  const std::vector<std::uint32_t>& instances,
                                  gpu::Resource picture, gpu::Region region) {
  const gpu::Resource mask = graph.add_image("outlined", {region.size, shadow_format});
  const gpu::Bindings bindings = mesh_bindings(view, HELIO_TRY(frame.stage_all(instances)));
  std::vector<gpu::Use> uses = {{mask, gpu::Access::DepthTarget}};
  add_uses(uses, bindings, gpu::Access::GraphicsRead);
  view.add_screens(uses);
  const auto draw = [=, &view, &draws](gpu::Commands& commands) {
    constexpr VkDeviceSize start = 0;
    commands.bind(view.kit.depth_layout, bindings);
    commands.push(std::uint32_t{0});  // The camera's vantage.
    for (std::uint32_t index = 0; index < instances.size(); ++index) {
      const auto [style, mesh] = draws.drawn_as(instances[index]);
      if (style.surface >= Surface::Lines) {
        continue;
      }
      const Program& program = (*view.scene.programs)[style.program];
      const auto& starts = mesh.data.level_starts;
      commands.use(program.shadow[style.surface == Surface::Masked ? 1 : 0]);
      vkCmdBindVertexBuffers(commands.handle(), 0, 1, &mesh.buffer, &start);
      vkCmdBindIndexBuffer(commands.handle(), mesh.buffer, start, VK_INDEX_TYPE_UINT32);
      vkCmdDrawIndexed(commands.handle(), starts[1] - starts[0], 1, starts[0],
                       mesh.data.first_vertex, index);
    }
  };
  graph.add_pass({"outlined", std::move(uses), draw});
  const Vec2 size(region.size.width, region.size.height);
  const float pixels = std::max(std::round(size.y / 500), 2.0F);
  return add_filter(
      graph, view,
      {"outline", view.kit.outline, {mask, view.kit.exact}, {}, picture.next(), region},
      pixels / size);
}

}  // namespace helio::detail
