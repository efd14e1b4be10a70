// Draws the UI over the finished picture, in one draw. Glyphs are never scaled, so they need no
// atlas: their bytes lie end to end in one buffer.
#pragma once

#include "helio/gpu/resident_buffer.hpp"
#include "helio/render/detail/library.hpp"
#include "helio/scene/overlay.hpp"

namespace helio::detail {

class OverlayPass {
 public:
  /// Gives the picture with the overlay on it. An image whose texture has not arrived is left out.
  Result<gpu::Resource> add_to(gpu::FrameGraph& graph, gpu::FrameRing& frame, const Toolkit& kit,
                               const Library& library, const Overlay& overlay,
                               gpu::Resource picture);

 private:
  gpu::ResidentBuffer coverage_{"glyphs", VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
  std::size_t uploaded_ = 0;
  std::uint64_t edition_ = 0;
  std::vector<OverlayQuad> quads_;
};

}  // namespace helio::detail
