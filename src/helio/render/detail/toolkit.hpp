// The samplers, layouts and pipelines that the passes draw with. All of the engine's own are built
// at the start, on the jobs, so no frame ever builds one.
#pragma once

#include "helio/gpu/commands.hpp"
#include "helio/jobs/job_pool.hpp"
#include "helio/render/detail/quality.hpp"
#include "helio/render/detail/style.hpp"
#include "helio/scene/shader_asset.hpp"

namespace helio::detail {

/// The pipelines of one shader, the engine's or a user's.
struct Program {
  [[nodiscard]] const gpu::Pipeline& for_shading(Surface surface) const {
    // A mask has done its work by then, as only the pixels that have its depth are shaded.
    return shading[std::to_underlying(surface == Surface::Masked ? Surface::Textured : surface)];
  }

  ShaderInterface interface;
  std::array<gpu::Pipeline, surface_count> shading;  ///< A user's has only the textured ones.
  std::array<gpu::Pipeline, 2> depth;                ///< Without and with a mask, as the next.
  std::array<gpu::Pipeline, 2> shadow;
  gpu::Pipeline overdraw;
  gpu::Pipeline post;  ///< The only one, for a post-process pass.
};

struct Toolkit {
  /// `textures` must outlive it.
  static Result<std::unique_ptr<Toolkit>> create(gpu::Device& device, JobPool& jobs,
                                                 const Quality& quality,
                                                 const gpu::TextureTable& textures,
                                                 VkFormat picture_format);
  /// For any thread.
  [[nodiscard]] Result<Program> make_program(const ShaderAsset& shader) const;

  gpu::Device& device;
  Quality quality;

  gpu::Owned<VkSampler> smooth;
  gpu::Owned<VkSampler> exact;
  gpu::Owned<VkSampler> comparing;

  gpu::Layout frame_layout;   ///< The frame's data alone.
  gpu::Layout filter_layout;  ///< With two images.
  gpu::Layout depth_layout;
  gpu::Layout shading_layout;
  gpu::Layout particle_layout;
  gpu::Layout line_layout;
  gpu::Layout post_layout;
  gpu::Layout overlay_layout;

  Program own;
  gpu::Pipeline environment;
  gpu::Pipeline scene_depth;
  gpu::Pipeline occlusion;
  gpu::Pipeline occlusion_blur;
  gpu::Pipeline sky;
  gpu::Pipeline particles;
  gpu::Pipeline sprites;
  gpu::Pipeline lines;
  gpu::Pipeline smooth_edges;
  gpu::Pipeline bloom_down;
  gpu::Pipeline bloom_up;
  gpu::Pipeline to_display;
  gpu::Pipeline to_texture;
  gpu::Pipeline overlay;
  gpu::Pipeline outline;

  gpu::Kernel deform;
  gpu::Kernel cull;
  gpu::Kernel cull_hidden;
  gpu::Kernel write_draws;
  gpu::Kernel pyramid_base;
  gpu::Kernel pyramid_level;
  gpu::Kernel light_clusters;
  gpu::Kernel emit_particles;
};

gpu::GraphicsDescription as_filter(gpu::Spirv shader, VkFormat format);
/// What is drawn into the camera's light, over the solid depth.
gpu::GraphicsDescription as_see_through(const Toolkit& kit, gpu::Spirv vertex, gpu::Spirv fragment);

}  // namespace helio::detail
