#include "helio/render/detail/toolkit.hpp"

#include <cstddef>

#include "helio/scene/vertex.hpp"
#include "spirv/billboard.frag.hpp"
#include "spirv/bloom_down.frag.hpp"
#include "spirv/bloom_up.frag.hpp"
#include "spirv/cull.comp.hpp"
#include "spirv/cull_hidden.comp.hpp"
#include "spirv/cutout.frag.hpp"
#include "spirv/deform.comp.hpp"
#include "spirv/depth.vert.hpp"
#include "spirv/emit_particles.comp.hpp"
#include "spirv/environment.frag.hpp"
#include "spirv/fullscreen.vert.hpp"
#include "spirv/light_clusters.comp.hpp"
#include "spirv/line.frag.hpp"
#include "spirv/line.vert.hpp"
#include "spirv/occlusion.frag.hpp"
#include "spirv/occlusion_blur.frag.hpp"
#include "spirv/outline.frag.hpp"
#include "spirv/overlay.frag.hpp"
#include "spirv/overlay.vert.hpp"
#include "spirv/particle.vert.hpp"
#include "spirv/pyramid_base.comp.hpp"
#include "spirv/pyramid_base.comp.multisampled.hpp"
#include "spirv/pyramid_level.comp.hpp"
#include "spirv/scene_depth.frag.hpp"
#include "spirv/scene_depth.frag.multisampled.hpp"
#include "spirv/sky.frag.hpp"
#include "spirv/smooth_edges.frag.hpp"
#include "spirv/sprite.vert.hpp"
#include "spirv/surface.frag.hpp"
#include "spirv/surface.vert.hpp"
#include "spirv/tone_map.frag.hpp"
#include "spirv/write_draws.comp.hpp"

namespace helio::detail {
namespace {

using Attribute = VkVertexInputAttributeDescription;
constexpr std::array vertex_attributes = {
    Attribute{0, 0, VK_FORMAT_R32G32_UINT, offsetof(PackedVertex, position)},
    Attribute{1, 0, VK_FORMAT_R32_UINT, offsetof(PackedVertex, frame)},
    Attribute{2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(PackedVertex, uv)},
    Attribute{3, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(PackedVertex, color)}};

/// Pipelines that are yet to be built, each with where it goes.
class Builds {
 public:
  explicit Builds(gpu::Device& device) : device_(device) {}

  /// `source` is a graphics description, or a compute shader.
  void add(gpu::Pipeline& pipeline, const gpu::Layout& layout, const auto& source) {
    builds_.emplace_back([&, source]() -> Status {
      pipeline = HELIO_TRY(make_pipeline(device_, layout, source));
      return {};
    });
  }

  Status add(gpu::Kernel& kernel, gpu::Spirv shader, std::vector<gpu::Input> inputs) {
    kernel.layout = HELIO_TRY(make_layout(device_, std::move(inputs)));
    add(kernel.pipeline, kernel.layout, shader);
    return {};
  }

  /// On the calling thread alone if `jobs` is null.
  Status run(JobPool* jobs) const {
    std::vector<Status> results(builds_.size());
    const auto build = [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) {
        results[index] = builds_[index]();
      }
    };
    if (jobs != nullptr) {
      jobs->parallel_for(builds_.size(), 1, build, "build a pipeline");
    } else {
      build(0, builds_.size());
    }
    const auto failed = std::ranges::find(results, false, &Status::has_value);
    return failed != results.end() ? *failed : Status();
  }

 private:
  gpu::Device& device_;
  std::vector<std::function<Status()>> builds_;
};

gpu::GraphicsDescription as_shading(const Toolkit& kit, const ShaderAsset& shader,
                                    Surface surface) {
  gpu::GraphicsDescription description = as_see_through(kit, shader.vertex, shader.fragment);
  const bool textured = surface != Surface::Plain && surface != Surface::BlendedPlain;
  description.constants = {textured, is_blended(surface)};
  description.vertex_stride = sizeof(PackedVertex);
  description.attributes = vertex_attributes;
  if (!is_blended(surface)) {
    description.blend = gpu::Blend::Replace;
    description.depth_rule = gpu::DepthRule::Equal;
  } else if (surface >= Surface::Lines) {
    description.topology = surface == Surface::Lines ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                                                     : VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
  }
  return description;
}

void add_surface_builds(Builds& builds, const Toolkit& kit, const ShaderAsset& shader,
                        Program& program) {
  using enum Surface;
  const bool is_own = &program == &kit.own;
  for (const Surface surface : {Plain, Textured, BlendedPlain, BlendedTextured, Lines, Points}) {
    if (is_own || surface == Textured || surface == BlendedTextured) {
      builds.add(program.shading[std::to_underlying(surface)], kit.shading_layout,
                 as_shading(kit, shader, surface));
    }
  }
  gpu::GraphicsDescription counting = as_shading(kit, shader, BlendedPlain);
  counting.constants.push_back(1);
  counting.depth = VK_FORMAT_UNDEFINED;
  counting.samples = VK_SAMPLE_COUNT_1_BIT;
  builds.add(program.overdraw, kit.shading_layout, counting);

  for (const bool masked : {false, true}) {
    const bool bare = is_own && !masked;
    gpu::GraphicsDescription depth{
        .vertex = bare ? gpu::Spirv(spirv::depth_vert) : shader.vertex,
        .fragment = masked ? shader.cutout : gpu::Spirv(),
        .constants = {masked},
        .vertex_stride = sizeof(PackedVertex),
        .attributes = std::span(vertex_attributes).first(bare ? 1 : vertex_attributes.size()),
        .depth = depth_format,
        .samples = kit.quality.samples};
    builds.add(program.depth[masked ? 1 : 0], kit.depth_layout, depth);
    depth.depth = shadow_format;
    depth.samples = VK_SAMPLE_COUNT_1_BIT;
    depth.clamp_depth = true;
    depth.slope_bias = 1.5F;
    builds.add(program.shadow[masked ? 1 : 0], kit.depth_layout, depth);
  }
}

Status make_layouts(Toolkit& kit, const gpu::TextureTable& textures) {
  using enum gpu::Input;
  const auto make = [&](std::vector<gpu::Input> inputs) {
    return make_layout(kit.device, std::move(inputs), &textures);
  };
  std::vector meshes = {Uniforms, Uniforms, Storage, Storage, Storage, Storage, Storage};
  kit.depth_layout = HELIO_TRY(make(meshes));
  meshes.insert(meshes.end(), {Uniforms, Storage, Image, Image, Image, Image, Image, Image});
  kit.shading_layout = HELIO_TRY(make(meshes));
  kit.frame_layout = HELIO_TRY(make({Uniforms}));
  kit.filter_layout = HELIO_TRY(make({Uniforms, Image, Image}));
  kit.particle_layout = HELIO_TRY(make({Uniforms, Storage, Image}));
  kit.line_layout = HELIO_TRY(make({Uniforms, Storage}));
  kit.post_layout = HELIO_TRY(make({Uniforms, Image, Storage, Image}));
  kit.overlay_layout = HELIO_TRY(make({Storage, Storage}));
  return {};
}

Status add_kernel_builds(Builds& builds, Toolkit& kit) {
  using enum gpu::Input;
  const bool multisampled = kit.quality.samples != VK_SAMPLE_COUNT_1_BIT;
  HELIO_TRY(builds.add(kit.deform, spirv::deform_comp, std::vector(4, Storage)));
  std::vector culling = {Uniforms, Uniforms, Storage, Storage, Storage, Storage, Storage, Storage};
  HELIO_TRY(builds.add(kit.cull, spirv::cull_comp, culling));
  culling.insert(culling.end(), 2, Storage);
  HELIO_TRY(builds.add(kit.cull_hidden, spirv::cull_hidden_comp, culling));
  HELIO_TRY(builds.add(kit.write_draws, spirv::write_draws_comp, std::vector(5, Storage)));
  HELIO_TRY(builds.add(
      kit.pyramid_base,
      multisampled ? gpu::Spirv(spirv::pyramid_base_comp_multisampled) : spirv::pyramid_base_comp,
      {Uniforms, Image, Storage}));
  HELIO_TRY(builds.add(kit.pyramid_level, spirv::pyramid_level_comp, {Uniforms, Storage}));
  HELIO_TRY(
      builds.add(kit.light_clusters, spirv::light_clusters_comp, {Uniforms, Uniforms, Storage}));
  return builds.add(kit.emit_particles, spirv::emit_particles_comp, {Storage, Storage});
}

void add_effect_builds(Builds& builds, Toolkit& kit, VkFormat picture_format) {
  const auto add_filter = [&](gpu::Pipeline& pipeline, gpu::Spirv shader, VkFormat format) {
    builds.add(pipeline, kit.filter_layout, as_filter(shader, format));
  };
  const bool multisampled = kit.quality.samples != VK_SAMPLE_COUNT_1_BIT;
  add_filter(
      kit.scene_depth,
      multisampled ? gpu::Spirv(spirv::scene_depth_frag_multisampled) : spirv::scene_depth_frag,
      scene_depth_format);
  add_filter(kit.occlusion, spirv::occlusion_frag, occlusion_format);
  add_filter(kit.occlusion_blur, spirv::occlusion_blur_frag, occlusion_format);
  add_filter(kit.smooth_edges, spirv::smooth_edges_frag, light_format);
  add_filter(kit.bloom_down, spirv::bloom_down_frag, light_format);
  add_filter(kit.bloom_up, spirv::bloom_up_frag, light_format);
  add_filter(kit.to_display, spirv::tone_map_frag, picture_format);
  gpu::GraphicsDescription linear = as_filter(spirv::tone_map_frag, light_format);
  linear.constants = {0};
  builds.add(kit.to_texture, kit.filter_layout, linear);
  builds.add(kit.environment, kit.frame_layout, as_filter(spirv::environment_frag, light_format));

  gpu::GraphicsDescription sky = as_see_through(kit, spirv::fullscreen_vert, spirv::sky_frag);
  sky.blend = gpu::Blend::Replace;
  builds.add(kit.sky, kit.shading_layout, sky);
  builds.add(kit.particles, kit.particle_layout,
             as_see_through(kit, spirv::particle_vert, spirv::billboard_frag));
  builds.add(kit.sprites, kit.particle_layout,
             as_see_through(kit, spirv::sprite_vert, spirv::billboard_frag));
  gpu::GraphicsDescription lines = as_see_through(kit, spirv::line_vert, spirv::line_frag);
  lines.topology = VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
  builds.add(kit.lines, kit.line_layout, lines);
  gpu::GraphicsDescription outline = as_filter(spirv::outline_frag, picture_format);
  outline.blend = gpu::Blend::Premultiplied;
  builds.add(kit.outline, kit.filter_layout, outline);
  builds.add(kit.overlay, kit.overlay_layout,
             gpu::GraphicsDescription{.vertex = spirv::overlay_vert,
                                      .fragment = spirv::overlay_frag,
                                      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                      .color = picture_format,
                                      .blend = gpu::Blend::Premultiplied});
}

}  // namespace

gpu::GraphicsDescription as_filter(gpu::Spirv shader, VkFormat format) {
  return {.vertex = spirv::fullscreen_vert, .fragment = shader, .color = format};
}

gpu::GraphicsDescription as_see_through(const Toolkit& kit, gpu::Spirv vertex,
                                        gpu::Spirv fragment) {
  return {.vertex = vertex,
          .fragment = fragment,
          .color = light_format,
          .depth = depth_format,
          .samples = kit.quality.samples,
          .blend = gpu::Blend::Premultiplied,
          .depth_rule = gpu::DepthRule::Nearer};
}

Result<std::unique_ptr<Toolkit>> Toolkit::create(gpu::Device& device, JobPool& jobs,
                                                 const Quality& quality,
                                                 const gpu::TextureTable& textures,
                                                 VkFormat picture_format) {
  auto kit = std::make_unique<Toolkit>(device, quality);
  kit->smooth = HELIO_TRY(make_sampler(device, {}));
  kit->exact = HELIO_TRY(make_sampler(device, {VK_FILTER_NEAREST, VK_FILTER_NEAREST}));
  kit->comparing = HELIO_TRY(make_sampler(device, {.compare = true}));
  HELIO_TRY(make_layouts(*kit, textures));
  Builds builds(device);
  add_surface_builds(builds, *kit,
                     {{}, spirv::surface_vert, spirv::surface_frag, spirv::cutout_frag}, kit->own);
  add_effect_builds(builds, *kit, picture_format);
  HELIO_TRY(add_kernel_builds(builds, *kit));
  HELIO_TRY(builds.run(&jobs));
  return kit;
}

Result<Program> Toolkit::make_program(const ShaderAsset& shader) const {
  Program program{shader.interface};
  Builds builds(device);
  if (shader.interface.post) {
    builds.add(program.post, post_layout, as_filter(shader.fragment, light_format));
  } else {
    add_surface_builds(builds, *this, shader, program);
  }
  HELIO_TRY(builds.run(nullptr));
  return program;
}

}  // namespace helio::detail
