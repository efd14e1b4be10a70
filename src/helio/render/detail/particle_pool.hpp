// The particles on the GPU. Each emitter has a ring in one buffer, into which a compute pass writes
// those that are new. When the buffer is full, it is laid out anew and all that live are born
// again.
#pragma once

#include "helio/render/detail/emitters.hpp"
#include "helio/render/detail/library.hpp"
#include "helio/render/detail/view_inputs.hpp"

namespace helio::detail {

/// Of all emitters together, each counted up to a power of two. Those that came last are not drawn.
inline constexpr std::uint32_t max_pooled_particles = 4 * max_particles;

class ParticlePool {
 public:
  /// Fills in the particles' part of `inputs`. O(emitters).
  Status add_to(gpu::FrameGraph& graph, gpu::FrameRing& frame, const Toolkit& kit,
                const Emitters& emitters, const Library& library, SceneInputs& inputs);

 private:
  struct Ring {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
    std::uint32_t written = 0;  ///< The number of the first particle that it has not had.
  };

  /// Says whether each emitter that needs a larger ring has got one.
  bool make_rings(const Emitters& emitters);
  Status start_anew(gpu::Device& device, const Emitters& emitters);

  gpu::Buffer buffer_;
  std::uint32_t used_ = 0;
  std::uint64_t last_needed_ = 0;
  std::map<std::uint64_t, Ring> rings_;
};

}  // namespace helio::detail
