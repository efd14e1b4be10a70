// A small scene to take pictures of, drawn with the validation layer on, and the formulas that say
// what its pixels should be.
#pragma once

#include "helio/core/random.hpp"
#include "helio/render/renderer.hpp"
#include "helio/scene/model_data.hpp"
#include "helio/scene/texture_data.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {

inline constexpr Color black{0, 0, 0};
inline constexpr Vec3 up{0, 1, 0};
/// A distance in RGB that allows each channel half a step of rounding, and as much dither.
inline constexpr float tolerance = 2;

/// It starts with a black sky, no light, bloom or ambient occlusion, and a camera at (0, 0, 4) that
/// looks down -Z. Its quality is low unless given. It fails its test if anything, such as the
/// validation layer, logged a fault.
struct Stage : TestWorld {
  explicit Stage(RenderOptions options = {.size = {65, 65},
                                          .every_frame = false,
                                          .antialias = false},
                 LoaderOptions loading = {});
  ~Stage();

  void look(Vec3 from, Vec3 at);
  void set_sky(Color everywhere);
  Entity add_sun(Vec3 towards, float intensity = 3);
  Entity add_floor(Color color = {0.5F, 0.5F, 0.5F});
  Camera& lens() { return *world().edit<Camera>(camera); }
  /// A square of side 2 that faces +Z, with (0, 0) of its texture at the top left.
  Guid add_square(const Material& material, Vec4 vertex_color = Vec4(1));
  /// One row of texels, from 0 to 255.
  Guid add_texture(const std::vector<glm::u8vec4>& texels, TextureFormat format);

  /// Runs a frame of this many ticks.
  void frame(double ticks = 1);
  /// The same, but it shows the last of them as it ended.
  void exact_frame(int ticks);
  /// Runs a tick, and draws it exactly.
  Image picture();
  /// The pixel that shows a point of the world, with channels from 0 to 255.
  Vec3 pixel_at(const Image& image, Vec3 point);

  Renderer* renderer = nullptr;
  Entity camera;
  Entity sky;
  std::size_t expected_faults = 0;
  int assets_made = 0;
};

Vec3 pixel(const Image& image, int x, int y);
Vec3 within(Random& random, float low, float high);

/// The pixel for this light, by the Khronos PBR Neutral and the sRGB specifications.
Vec3 displayed(Vec3 light);

/// The light that leaves a surface for each unit that arrives, by appendix B of glTF 2.0.
Vec3 reflected(Vec3 base, float metallic, float roughness, Vec3 normal, Vec3 to_light, Vec3 to_eye);

/// The largest difference in any channel of any pixel.
int difference(const Image& one, const Image& other);

}  // namespace helio::testing
