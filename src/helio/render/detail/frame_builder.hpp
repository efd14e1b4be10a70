// Puts a whole frame into a graph: what all views share, and then each view's passes.
#pragma once

#include <deque>

#include "helio/render/detail/depth_passes.hpp"
#include "helio/render/detail/environment.hpp"
#include "helio/render/detail/game_passes.hpp"
#include "helio/render/detail/gpu_scene.hpp"
#include "helio/render/detail/overlay_pass.hpp"
#include "helio/render/detail/particle_pool.hpp"

namespace helio::detail {

struct BuiltFrame {
  gpu::Resource picture;                  ///< With every view in it.
  const ViewInputs* main_view = nullptr;  ///< Null if its viewport is empty.
  ViewDepth depth;                        ///< Of that view.
};

class FrameBuilder {
 public:
  FrameBuilder(Scene& scene, const RenderOptions& options, const Toolkit& kit,
               gpu::FrameRing& frame, const Emitters& emitters, Environment environment,
               GamePasses game_passes)
      : scene_(scene),
        options_(options),
        kit_(kit),
        frame_(frame),
        emitters_(emitters),
        environment_(std::move(environment)),
        game_passes_(std::move(game_passes)) {}

  /// The frame must have begun, and the graph be recorded before the next call.
  Result<BuiltFrame> add_frame(gpu::FrameGraph& graph, GpuScene& resident, gpu::Resource picture,
                               DrawOrder order, std::span<const Entity> outlined = {});
  /// Of the tables' changes in the last frame.
  [[nodiscard]] std::size_t uploaded_bytes() const { return uploaded_bytes_; }

 private:
  Result<const ViewInputs*> prepare_view(GpuScene& resident, View view, Extent size);
  Result<std::vector<PostPass>> prepare_post_passes(const Library& library, const View& view);
  /// What the camera saw in its last frame, as `cull_early` takes it.
  Result<gpu::Resource> import_seen(gpu::FrameGraph& graph, const View& view);

  Scene& scene_;
  const RenderOptions& options_;
  const Toolkit& kit_;
  gpu::FrameRing& frame_;
  const Emitters& emitters_;
  Environment environment_;
  GamePasses game_passes_;
  ParticlePool particles_;
  OverlayPass overlay_;
  std::map<Entity, gpu::Buffer> seen_;  ///< By camera. The main view's is under null.
  std::size_t uploaded_bytes_ = 0;
  // Of the frame that is being built.
  SceneInputs shared_;
  std::deque<ViewInputs> views_;
};

}  // namespace helio::detail
