// The passes of a game's own modules.
#pragma once

#include "helio/render/detail/depth_passes.hpp"
#include "helio/render/pass.hpp"

namespace helio::detail {

class GamePasses {
 public:
  static Result<GamePasses> create(std::span<const DrawingModule* const> modules, Scene& scene,
                                   const Toolkit& kit);

  /// The view's light, with one sample a pixel: the engine's surfaces, and then these passes.
  Result<gpu::Resource> add_light(gpu::FrameGraph& graph, gpu::FrameRing& frame, Entity camera,
                                  const ViewInputs& view, const ViewDepth& depth) const;

 private:
  using Step = Status (RenderPass::*)(PassView&);

  Status add_each(Step step, PassView& view) const;

  std::vector<std::pair<std::string_view, std::unique_ptr<RenderPass>>> passes_;
};

}  // namespace helio::detail
