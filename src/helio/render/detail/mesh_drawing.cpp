#include "helio/render/detail/mesh_drawing.hpp"

namespace helio::detail {

gpu::Bindings mesh_bindings(const ViewInputs& view, const gpu::Binding& instances) {
  const SceneInputs& scene = view.scene;
  // Where nothing is deformed, any buffer will do for that.
  return {view.frame,
          view.vantages,
          scene.parameters,
          scene.draws.instances,
          instances,
          scene.materials,
          scene.deformed.value_or(scene.materials)};
}

void add_mesh_uses(std::vector<gpu::Use>& uses, const ViewInputs& view, const Visible& visible,
                   const gpu::Bindings& bindings) {
  add_uses(uses, bindings, gpu::Access::GraphicsRead);
  add_uses(uses, {visible.draws, visible.totals}, gpu::Access::Indirect);
  view.add_screens(uses);
}

void draw_meshes(const gpu::Commands& commands, const ViewInputs& view, const Visible& visible,
                 const MeshDraws& draws) {
  constexpr std::uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
  constexpr VkDeviceSize start = 0;
  VkCommandBuffer handle = commands.handle();
  VkBuffer slots = commands.buffer(visible.draws);
  VkBuffer totals = commands.buffer(visible.totals);
  commands.push(draws.vantage);
  std::optional<Style> last;
  for (const Run& run : draws.runs) {
    const auto [surface, double_sided, mirrored, program] = run.style;
    const gpu::Pipeline* const pipeline = draws.pipeline((*view.scene.programs)[program], surface);
    if (pipeline == nullptr) {
      continue;
    }
    if (std::exchange(last, run.style) != run.style) {
      commands.use(*pipeline);
      vkCmdSetCullMode(
          handle, double_sided || draws.vantage != 0 ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
      vkCmdSetFrontFace(handle,
                        mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    }
    const VkDeviceSize list = draws.list;
    const VkDeviceSize index = &run - view.order.runs.data();
    vkCmdBindVertexBuffers(handle, 0, 1, &run.buffer, &start);
    vkCmdBindIndexBuffer(handle, run.buffer, start, VK_INDEX_TYPE_UINT32);
    vkCmdDrawIndexedIndirectCount(handle, slots, (list * visible.slots + run.first_slot) * stride,
                                  totals, (list * visible.runs + index) * sizeof(RunTotals),
                                  run.slots, stride);
  }
  vkCmdSetCullMode(handle, VK_CULL_MODE_NONE);
}

}  // namespace helio::detail
