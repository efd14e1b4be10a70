#include "helio/render/detail/scene_passes.hpp"

#include <cstddef>

#include "helio/gpu/texture_table.hpp"
#include "spirv/fullscreen.vert.hpp"
#include "spirv/shadow.vert.hpp"
#include "spirv/shadow_masked.frag.hpp"
#include "spirv/shadow_masked.vert.hpp"
#include "spirv/sky.frag.hpp"
#include "spirv/surface.frag.hpp"
#include "spirv/surface.vert.hpp"

namespace helio::detail {
namespace {

using enum gpu::Access;

constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
constexpr VkFormat shadow_format = VK_FORMAT_D16_UNORM;

using Attribute = VkVertexInputAttributeDescription;
constexpr Attribute position{0, 0, VK_FORMAT_R32G32_UINT, offsetof(PackedVertex, position)};
constexpr Attribute tangent_frame{1, 0, VK_FORMAT_R32_UINT, offsetof(PackedVertex, frame)};
constexpr Attribute uv{2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(PackedVertex, uv)};
constexpr Attribute color{3, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(PackedVertex, color)};
constexpr std::array mask_attributes = {position, uv, color};
constexpr std::array all_attributes = {position, tangent_frame, uv, color};

/// `uses`, and what any pass that draws meshes reads.
std::vector<gpu::Use> with_meshes(std::vector<gpu::Use> uses, const FrameInputs& inputs,
                                  const Visibility& visibility) {
  uses.insert(uses.end(), {{inputs.materials, GraphicsRead},
                           {inputs.draws.instances, GraphicsRead},
                           {visibility.instances, GraphicsRead},
                           {visibility.draws, Indirect}});
  return uses;
}

/// `first` is where the view's draws start.
void draw_run(const gpu::Commands& commands, gpu::Resource draws, VkDeviceSize first,
              const Run& run) {
  constexpr std::uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
  const VkDeviceSize start = 0;
  vkCmdBindVertexBuffers(commands.handle(), 0, 1, &run.buffer, &start);
  vkCmdBindIndexBuffer(commands.handle(), run.buffer, start, VK_INDEX_TYPE_UINT32);
  vkCmdDrawIndexedIndirect(commands.handle(), commands.buffer(draws), (first + run.first) * stride,
                           run.count, stride);
}

}  // namespace

Result<ScenePasses> ScenePasses::create(gpu::Device& device, const Quality& quality,
                                        VkDescriptorSetLayout texture_table) {
  using gpu::Input::Storage;
  using gpu::Input::Uniforms;
  ScenePasses passes(quality);
  passes.shadow_sampler_ = HELIO_TRY(make_sampler(device, {.compare = true}));
  passes.shadow_layout_ =
      HELIO_TRY(make_layout(device, {Uniforms, Storage, Storage, Storage}, texture_table));
  passes.camera_layout_ = HELIO_TRY(make_layout(
      device, {Uniforms, Storage, Storage, Storage, gpu::Input::Image, Uniforms, Storage},
      texture_table));
  HELIO_TRY(passes.make_shadow_pipelines(device));
  HELIO_TRY(passes.make_camera_pipelines(device));
  return passes;
}

Status ScenePasses::make_shadow_pipelines(gpu::Device& device) {
  gpu::GraphicsDescription description{.vertex = spirv::shadow_vert,
                                       .vertex_stride = sizeof(PackedVertex),
                                       .attributes = {&position, 1},
                                       .depth = shadow_format,
                                       .clamp_depth = true,
                                       .slope_bias = 1.5F};
  shadow_ = HELIO_TRY(make_pipeline(device, shadow_layout_, description));
  description.vertex = spirv::shadow_masked_vert;
  description.fragment = spirv::shadow_masked_frag;
  description.attributes = mask_attributes;
  masked_shadow_ = HELIO_TRY(make_pipeline(device, shadow_layout_, description));
  return {};
}

Status ScenePasses::make_camera_pipelines(gpu::Device& device) {
  for (std::size_t index = 0; index < surface_count; ++index) {
    const auto surface = static_cast<Surface>(index);
    const bool blended = is_blended(surface);
    const bool textured = surface != Surface::Plain && surface != Surface::BlendedPlain;
    const bool masked = surface == Surface::Masked || surface == Surface::BlendedTextured;
    const gpu::GraphicsDescription description{
        .vertex = spirv::surface_vert,
        .fragment = spirv::surface_frag,
        .constants = {textured, masked, blended},
        .vertex_stride = sizeof(PackedVertex),
        .attributes = all_attributes,
        .color = light_format,
        .depth = depth_format,
        .samples = quality_.samples,
        .blend = blended ? gpu::Blend::Premultiplied : gpu::Blend::Replace,
        .write_depth = !blended};
    surfaces_[index] = HELIO_TRY(make_pipeline(device, camera_layout_, description));
  }
  const gpu::GraphicsDescription sky{.vertex = spirv::fullscreen_vert,
                                     .fragment = spirv::sky_frag,
                                     .color = light_format,
                                     .depth = depth_format,
                                     .samples = quality_.samples,
                                     .write_depth = false};
  sky_ = HELIO_TRY(make_pipeline(device, camera_layout_, sky));
  return {};
}

gpu::Resource ScenePasses::add_passes(gpu::FrameGraph& graph, const FrameInputs& inputs,
                                      const Visibility& visibility) const {
  // With no cascades there must still be an image to bind.
  const Extent atlas =
      inputs.cascade_count == 0
          ? Extent{1, 1}
          : Extent{quality_.shadow_size * inputs.cascade_count, quality_.shadow_size};
  const gpu::Resource shadow_map = graph.add_image("shadow map", {atlas, shadow_format});
  graph.add_pass({"shadows", with_meshes({{shadow_map, DepthTarget}}, inputs, visibility),
                  [=, this, &inputs](gpu::Commands& commands) {
                    draw_shadows(commands, inputs, visibility);
                  }});

  const gpu::Resource light = graph.add_image("light", {inputs.size, light_format});
  std::vector<gpu::Use> uses = {
      {graph.add_image("depth", {inputs.size, depth_format, quality_.samples}), DepthTarget},
      {shadow_map, GraphicsRead},
      {visibility.light_tiles, GraphicsRead}};
  if (quality_.samples == VK_SAMPLE_COUNT_1_BIT) {
    uses.push_back({light, ColorTarget});
  } else {
    const gpu::ImageShape samples{inputs.size, light_format, quality_.samples};
    uses.push_back({graph.add_image("light samples", samples), ColorTarget});
    uses.push_back({light, ResolveTarget});
  }
  graph.add_pass({"surfaces", with_meshes(std::move(uses), inputs, visibility),
                  [=, this, &inputs](gpu::Commands& commands) {
                    draw_view(commands, inputs, visibility, shadow_map);
                  }});
  return light;
}

// Both sides of every triangle cast, so that a leaf or an open mesh does so however it is turned.
void ScenePasses::draw_shadows(gpu::Commands& commands, const FrameInputs& inputs,
                               const Visibility& visibility) const {
  const DrawResources& list = inputs.draws;
  commands.bind(shadow_layout_,
                {inputs.data, list.instances, visibility.instances, inputs.materials},
                inputs.textures);
  const std::uint32_t side = quality_.shadow_size;
  for (std::uint32_t cascade = 0; cascade < inputs.cascade_count; ++cascade) {
    commands.set_viewport(cascade * side, {side, side});
    commands.push(cascade);
    for (std::optional<Style> last; const Run& run : list.solid) {
      if (std::exchange(last, run.style) != run.style) {
        commands.use(run.style.surface == Surface::Masked ? masked_shadow_ : shadow_);
      }
      draw_run(commands, visibility.draws, VkDeviceSize{1 + cascade} * list.draw_count, run);
    }
  }
}

void ScenePasses::draw_view(gpu::Commands& commands, const FrameInputs& inputs,
                            const Visibility& visibility, gpu::Resource shadow_map) const {
  const auto draw = [&](std::span<const Run> runs) {
    for (std::optional<Style> last; const Run& run : runs) {
      if (std::exchange(last, run.style) != run.style) {
        const auto [surface, double_sided, mirrored] = run.style;
        commands.use(surfaces_[std::to_underlying(surface)]);
        vkCmdSetCullMode(commands.handle(),
                         double_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
        vkCmdSetFrontFace(commands.handle(),
                          mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
      }
      draw_run(commands, visibility.draws, 0, run);
    }
  };
  commands.bind(camera_layout_,
                {inputs.data,
                 inputs.draws.instances,
                 visibility.instances,
                 inputs.materials,
                 {shadow_map, shadow_sampler_.get()},
                 inputs.lights,
                 visibility.light_tiles},
                inputs.textures);
  draw(inputs.draws.solid);
  // The sky comes after, so that it is shaded only where it shows.
  commands.use(sky_);
  vkCmdSetCullMode(commands.handle(), VK_CULL_MODE_NONE);
  vkCmdDraw(commands.handle(), 3, 1, 0, 0);
  draw(inputs.draws.blended);
}

}  // namespace helio::detail
