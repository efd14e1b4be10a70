// The sky's light, blurred for every roughness, as shaders/environment.glsl lays it out. It is kept
// from frame to frame, and made anew only when the sky changes.
#pragma once

#include "helio/render/detail/view_inputs.hpp"

namespace helio::detail {

class Environment {
 public:
  static Result<Environment> create(gpu::Device& device);

  /// Any view will do, as all have one sky. `texture` tells the versions of the sky's apart.
  gpu::Resource add_to(gpu::FrameGraph& graph, const ViewInputs& view, std::uint64_t texture);

 private:
  /// All that it depends on.
  using Source = std::tuple<Vec3, Vec3, Vec3, TableTexture, float, Vec2, std::uint64_t>;

  explicit Environment(gpu::Texture tiles) : tiles_(std::move(tiles)) {}

  gpu::Texture tiles_;
  std::optional<Source> made_from_;
};

}  // namespace helio::detail
