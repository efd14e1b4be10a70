#include "helio/render/detail/culling.hpp"

#include <bit>

namespace helio::detail {
namespace {

using gpu::divide_up;
using gpu::written;

struct CullPlan {
  std::string_view name;
  const gpu::Kernel& kernel;
  bool solid_only = false;
  std::uint32_t lists = 1;
  bool for_shadows = false;  ///< Each list is then of a vantage of its own.
  bool late = false;
  gpu::Bindings more;
};

struct CullConstants {
  std::uint32_t draw_count;
  std::uint32_t solid_count;
  std::uint32_t first_vantage;
  float allowed_error;
  VkBool32 late;
};

/// Rounding up keeps the graph's memory as it is while a few things come and go.
VkDeviceSize room_for(std::uint32_t count) {
  return std::bit_ceil(count | 63);
}

std::uint32_t chunks_in(std::span<const Run> runs) {
  return runs.empty() ? 0 : runs.back().first + runs.back().count;
}

Visible add_culling(gpu::FrameGraph& graph, const ViewInputs& view, const CullPlan& plan) {
  const DrawResources& list = view.scene.draws;
  const std::span<const Run> runs = plan.solid_only ? view.solid_runs() : view.order.runs;
  const DrawRoom room = plan.solid_only ? list.solid : list.all;
  const VkDeviceSize chunks = room_for(room.chunks) * std::max(plan.lists, 1U);
  const VkDeviceSize slots = room_for(room.slots) * std::max(plan.lists, 1U);
  const VkDeviceSize totals = room_for(gpu::count_of(runs)) * std::max(plan.lists, 1U);
  const gpu::Resource tallies = graph.add_buffer("tallies", chunks * sizeof(glm::uvec4));
  const Visible visible{
      graph.add_buffer("draws", slots * sizeof(VkDrawIndexedIndirectCommand)),
      graph.add_buffer("draw counts", totals * sizeof(RunTotals)),
      graph.add_buffer("visible instances", chunks * chunk_size * sizeof(std::uint32_t)),
      room.slots, gpu::count_of(runs)};

  gpu::Bindings bindings = {
      view.frame,       view.vantages,      list.instances,   list.chunks,
      list.solid_order, view.blended_order, written(tallies), written(visible.instances)};
  bindings.append_range(plan.more);
  const CullConstants constants{chunks_in(runs), chunks_in(view.solid_runs()),
                                plan.for_shadows ? 1U : 0U, view.setup.allowed_error, plan.late};
  add_dispatch(graph, plan.name, plan.kernel, std::move(bindings),
               gpu::workgroups_for(constants.draw_count, plan.for_shadows ? plan.lists : 1),
               constants);
  add_dispatch(graph, "write draws", view.kit.write_draws,
               {view.runs, list.chunks, tallies, written(visible.draws), written(visible.totals)},
               gpu::workgroups_for(visible.runs, plan.lists),
               std::array{visible.runs, constants.draw_count, visible.slots});
  return visible;
}

/// As in shaders/pyramid.glsl.
struct PyramidLevel {
  glm::uvec2 size;
  std::uint32_t start = 0;

  [[nodiscard]] PyramidLevel next() const { return {(size + 1U) / 2U, start + size.x * size.y}; }
  [[nodiscard]] glm::uvec3 workgroups() const { return {(size + 7U) / 8U, 1}; }
};

gpu::Resource add_pyramid(gpu::FrameGraph& graph, const ViewInputs& view, gpu::Resource depth) {
  constexpr std::uint32_t pixels_in_texel = 4;
  constexpr std::uint32_t span = 4;
  std::vector<PyramidLevel> levels = {{{divide_up(view.size.width, pixels_in_texel),
                                        divide_up(view.size.height, pixels_in_texel)}}};
  while (std::max(levels.back().size.x, levels.back().size.y) > span) {
    levels.push_back(levels.back().next());
  }
  gpu::Resource pyramid =
      graph.add_buffer("depth pyramid", levels.back().next().start * sizeof(float));
  add_dispatch(graph, "depth pyramid", view.kit.pyramid_base,
               {view.frame, {depth, view.kit.exact}, written(pyramid)}, levels[0].workgroups());
  for (std::size_t level = 1; level < levels.size(); ++level) {
    pyramid = pyramid.next();
    add_dispatch(graph, "pyramid level", view.kit.pyramid_level, {view.frame, written(pyramid)},
                 levels[level].workgroups(), levels[level - 1]);
  }
  return pyramid;
}

}  // namespace

std::uint32_t most_vantages(const gpu::Device& device, const DrawResources& list) {
  const VkDeviceSize each = room_for(list.solid.chunks) * chunk_size * sizeof(std::uint32_t);
  return static_cast<std::uint32_t>(
      std::min<VkDeviceSize>(1 + device.limits().maxStorageBufferRange / each, max_vantages));
}

Visible cull_to_frustum(gpu::FrameGraph& graph, const ViewInputs& view) {
  return add_culling(graph, view, {"cull", view.kit.cull});
}

Visible cull_for_shadows(gpu::FrameGraph& graph, const ViewInputs& view) {
  return add_culling(graph, view,
                     {.name = "cull for shadows",
                      .kernel = view.kit.cull,
                      .solid_only = true,
                      .lists = gpu::count_of(view.setup.vantages) - 1,
                      .for_shadows = true});
}

Visible cull_early(gpu::FrameGraph& graph, const ViewInputs& view, gpu::Resource seen) {
  return add_culling(graph, view,
                     {.name = "cull early",
                      .kernel = view.kit.cull_hidden,
                      .solid_only = true,
                      // It writes nothing to the first, and reads no pyramid.
                      .more = {written(seen.next()), view.runs}});
}

Visible cull_late(gpu::FrameGraph& graph, const ViewInputs& view, gpu::Resource seen,
                  gpu::Resource depth) {
  return add_culling(graph, view,
                     {.name = "cull late",
                      .kernel = view.kit.cull_hidden,
                      .lists = 2,
                      .late = true,
                      .more = {written(seen.next().next()), add_pyramid(graph, view, depth)}});
}

gpu::Resource cull_lights(gpu::FrameGraph& graph, const ViewInputs& view) {
  constexpr std::uint32_t in_workgroup = 64;
  const std::uint32_t count =
      slice_count + view.setup.data.tile_columns * divide_up(view.size.height, tile_size);
  const gpu::Resource clusters =
      graph.add_buffer("light clusters", VkDeviceSize{count} * max_lights / 8);
  add_dispatch(graph, "cull lights", view.kit.light_clusters,
               {view.frame, view.lights, written(clusters)}, {divide_up(count, in_workgroup), 1, 1},
               count);
  return clusters;
}

}  // namespace helio::detail
