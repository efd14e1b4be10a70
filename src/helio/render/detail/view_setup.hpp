// Works out a view's camera, sky, lights and shadows from the scene.
#pragma once

#include "helio/gpu/image_shape.hpp"
#include "helio/render/detail/quality.hpp"
#include "helio/render/detail/shader_data.hpp"
#include "helio/scene/scene.hpp"

namespace helio::detail {

/// A shadow map, and the vantages that are drawn into it.
struct ShadowAtlas {
  Extent size{1, 1};  ///< With no vantages there must still be an image to bind.
  std::uint32_t first_vantage = 0;
  std::uint32_t vantage_count = 0;
};

struct ViewSetup {
  FrameData data;
  std::vector<VantageData> vantages;  ///< The camera's, the cascades', then the lamps'.
  std::vector<LightData> lights;
  ShadowAtlas sun;
  ShadowAtlas lamps;
  float allowed_error = 0;  ///< Of a mesh's level, in metres at a depth of 1.
};

/// `sky_texture` is none unless the sky has one that has arrived. O(lights).
ViewSetup set_up_view(Scene& scene, const View& view, Extent size, const Quality& quality,
                      std::uint32_t most_vantages, std::optional<TableTexture> sky_texture);

/// With the planes of the volume where -w ≤ x, y ≤ w and 0 ≤ z ≤ w. The near one is last.
VantageData vantage_of(const Mat4& to_clip, gpu::Region region = {});
/// Depth is reversed, which spreads a float's precision evenly, and Y is down.
Mat4 perspective(float fov, float aspect, float near, float far);

}  // namespace helio::detail
