// How a game's module draws. Its passes go into the same frame graph as the engine's own, which
// orders them, places their barriers, and drops those whose results nothing reads.
//
//   class Weather : public DrawingModule {
//     Result<std::unique_ptr<RenderPass>> make_pass(const PassSetup& setup) const override;
//   };
//
// A pass is presentation: it reads the world and never writes it.
#pragma once

#include "helio/gpu/commands.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

/// What a pass makes its pipelines for. The references outlast the pass.
struct PassSetup {
  gpu::Device& device;
  Scene& scene;
  /// For `add_geometry`: blended, and behind what is solid. It lacks only the shaders.
  gpu::GraphicsDescription geometry;
  /// For `add_filters`: three vertices that cover the target, and give `uv` at location 0. It lacks
  /// only the fragment shader.
  gpu::GraphicsDescription filter;
  const gpu::Owned<VkSampler>& smooth;
  const gpu::Owned<VkSampler>& exact;
};

/// One camera's part of one frame.
struct PassView {
  gpu::FrameGraph& graph;
  gpu::FrameRing& frame;  ///< For data that lasts as long as the frame.
  Entity camera;          ///< Null for the view that there is with no camera.
  Extent size;
  gpu::Slice uniforms;            ///< What `frame.glsl` reads, at binding 0.
  gpu::Resource depth_buffer;     ///< Of what is solid, for `Access::DepthTest` in `add_geometry`.
  gpu::Resource depth_in_metres;  ///< The same, for a shader to sample.
  /// Linear, with the exposure applied. Set it to the version, or the image, that has the result.
  gpu::Resource light;
};

/// Each function is called for each camera in each frame, in the order of the modules. A failure
/// is a fault in the log, and ends the drawing.
class RenderPass {
 public:
  RenderPass() = default;
  RenderPass(const RenderPass&) = delete;
  RenderPass& operator=(const RenderPass&) = delete;
  virtual ~RenderPass() = default;

  /// After the engine's surfaces and particles. The light may have several samples a pixel, so it
  /// can only be drawn over, as `view.light.next()`.
  virtual Status add_geometry(PassView& /*view*/) { return {}; }
  /// Then, before post-processing, bloom and tone mapping. The light can be sampled.
  virtual Status add_filters(PassView& /*view*/) { return {}; }
};

class DrawingModule : public Module {
 public:
  /// Is called before the first frame, and not at all in a run that draws nothing. The editor's
  /// viewport calls it on a module that never starts.
  [[nodiscard]] virtual Result<std::unique_ptr<RenderPass>> make_pass(
      const PassSetup& setup) const = 0;
};

}  // namespace helio
