#include "helio/render/detail/culling.hpp"

#include <bit>

#include "spirv/cull.comp.hpp"
#include "spirv/light_tiles.comp.hpp"

namespace helio::detail {
namespace {

using enum gpu::Access;
using enum gpu::Input;

/// The most that every device takes along one axis.
constexpr std::uint32_t max_workgroups = 65535;
constexpr std::uint32_t tiles_per_workgroup_side = 8;

constexpr std::uint32_t divide_up(std::uint32_t count, std::uint32_t group) {
  return (count + group - 1) / group;
}

}  // namespace

Result<Culling> Culling::create(gpu::Device& device) {
  Culling culling;
  culling.instance_layout_ =
      HELIO_TRY(make_layout(device, {Uniforms, Storage, Storage, Storage, Storage, Storage}));
  culling.instance_pipeline_ =
      HELIO_TRY(make_pipeline(device, culling.instance_layout_, spirv::cull_comp));
  culling.light_layout_ = HELIO_TRY(make_layout(device, {Uniforms, Uniforms, Storage}));
  culling.light_pipeline_ =
      HELIO_TRY(make_pipeline(device, culling.light_layout_, spirv::light_tiles_comp));
  return culling;
}

Visibility Culling::add_passes(gpu::FrameGraph& graph, const FrameInputs& inputs) const {
  // Rounding up keeps the graph's memory as it is while a few instances come and go.
  const VkDeviceSize draws =
      VkDeviceSize{std::bit_ceil(inputs.draws.most_draws | 63)} * (1 + inputs.cascade_count);
  const VkDeviceSize tiles = VkDeviceSize{divide_up(inputs.size.width, tile_size)} *
                             divide_up(inputs.size.height, tile_size);
  const Visibility visibility{
      graph.add_buffer("draws", draws * sizeof(VkDrawIndexedIndirectCommand)),
      graph.add_buffer("visible instances", draws * chunk_size * sizeof(std::uint32_t)),
      graph.add_buffer("light tiles", tiles * max_lights / 8)};
  cull_instances(graph, inputs, visibility);
  cull_lights(graph, inputs, visibility.light_tiles);
  return visibility;
}

void Culling::cull_instances(gpu::FrameGraph& graph, const FrameInputs& inputs,
                             Visibility out) const {
  const DrawResources& list = inputs.draws;
  const auto record = [=, this, &inputs](gpu::Commands& commands) {
    commands.bind(instance_layout_, {inputs.frustums, list.instances, list.chunks, list.order,
                                     out.draws, out.instances});
    commands.use(instance_pipeline_);
    commands.push(list.draw_count);
    vkCmdDispatch(commands.handle(), std::min(list.draw_count, max_workgroups),
                  divide_up(list.draw_count, max_workgroups), 1 + inputs.cascade_count);
  };
  graph.add_pass({"cull instances",
                  {{list.instances, ComputeRead},
                   {list.chunks, ComputeRead},
                   {list.order, ComputeRead},
                   {out.draws, ComputeWrite},
                   {out.instances, ComputeWrite}},
                  record});
}

void Culling::cull_lights(gpu::FrameGraph& graph, const FrameInputs& inputs,
                          gpu::Resource tiles) const {
  const auto record = [=, this, &inputs](gpu::Commands& commands) {
    constexpr std::uint32_t side = tile_size * tiles_per_workgroup_side;
    commands.bind(light_layout_, {inputs.data, inputs.lights, tiles});
    commands.use(light_pipeline_);
    commands.push(inputs.size);
    vkCmdDispatch(commands.handle(), divide_up(inputs.size.width, side),
                  divide_up(inputs.size.height, side), 1);
  };
  graph.add_pass({"cull lights", {{tiles, ComputeWrite}}, record});
}

}  // namespace helio::detail
