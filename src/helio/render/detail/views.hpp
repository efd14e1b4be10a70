// What a frame draws, as the world says.
#pragma once

#include "helio/gpu/image_shape.hpp"
#include "helio/scene/effects.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

/// In the order of drawing: those into textures, the main one, and the insets. O(cameras).
std::vector<View> list_views(Scene& scene);
/// The pixels that the camera's viewport has of a picture. It may have none.
gpu::Region viewport_of(const Camera& camera, Extent picture);
Sky sky_of(Scene& scene);
std::span<const PostEffect> post_effects_of(Scene& scene, const View& view);

}  // namespace helio::detail
