#include "helio/render/detail/frame_setup.hpp"

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>

namespace helio::detail {
namespace {

/// The planes of the volume where -w ≤ x, y ≤ w and 0 ≤ z ≤ w.
Frustum frustum_of(const Mat4& to_clip) {
  const Mat4 rows = glm::transpose(to_clip);
  Frustum planes = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                    rows[3] - rows[1], rows[2],           rows[3] - rows[2]};
  for (Vec4& plane : planes) {
    plane /= glm::length(Vec3(plane));
  }
  return planes;
}

void set_camera(FrameSetup& setup, const View& view, Extent size) {
  const Camera& camera = view.camera;
  const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
  // Much further, and the far plane's normal would be too short for a float.
  const float far = std::max(std::min(camera.far, 1e12F), 2 * camera.near);
  // Swapping near and far reverses depth, which spreads a float's precision evenly.
  Mat4 projection = glm::perspectiveRH_ZO(camera.fov, aspect, far, camera.near);
  projection[1][1] *= -1;
  FrameData& data = setup.data;
  data.view_projection =
      projection * to_mat4(inverse(to_affine(Pose{view.position, view.rotation})));
  data.eye = view.position;
  data.right = view.rotation * Vec3(1 / projection[0][0], 0, 0);
  data.down = view.rotation * Vec3(0, 1 / projection[1][1], 0);
  data.forward = view.rotation * Vec3(0, 0, -1);
  data.exposure = camera.exposure;
  data.tile_columns = (size.width + tile_size - 1) / tile_size;
  setup.frustums[0] = frustum_of(data.view_projection);
}

/// As in shaders/atmosphere.glsl.
Vec3 sky_gradient(const FrameData& data, float height) {
  const float near_horizon = std::pow(1 - std::abs(height), 4.0F);
  return height >= 0 ? glm::mix(data.zenith, data.horizon, near_horizon)
                     : glm::mix(data.ground, data.horizon, near_horizon * near_horizon);
}

void set_sky(FrameData& data, const Sky& sky) {
  data.zenith = rgb(sky.zenith);
  data.horizon = rgb(sky.horizon);
  data.ground = rgb(sky.ground);
  data.ambient = sky.ambient;
  data.clouds = sky.clouds;
  data.fog = static_cast<float>(std::log2(std::max(1.0 - sky.fog, 1e-9)));

  // The sky varies only with height, so three Legendre polynomials stand for it. A cosine lobe
  // scales them by 1, 2/3 and 1/4.
  constexpr int steps = 64;
  // The eye discounts much of the colour of daylight. With all of it, grey things look blue.
  constexpr float saturation = 0.5F;
  constexpr Vec3 luminance{0.2126F, 0.7152F, 0.0722F};
  std::array<Vec3, 3> bands{};
  for (int step = 0; step < steps; ++step) {
    const float height = (static_cast<float>(step) + 0.5F) * 2 / steps - 1;
    const Vec3 color = sky_gradient(data, height) / static_cast<float>(steps);
    const Vec3 light = glm::mix(Vec3(glm::dot(color, luminance)), color, saturation);
    bands[0] += light;
    bands[1] += light * height * (3 * 2.0F / 3);
    bands[2] += light * (1.5F * height * height - 0.5F) * (5.0F / 4);
  }
  data.irradiance = {Vec4(bands[0] - 0.5F * bands[2], 0), Vec4(bands[1], 0),
                     Vec4(1.5F * bands[2], 0)};
}

/// Each cascade is the cube around a sphere around a slice of the view. The sphere's size does not
/// change as the camera turns, and its centre moves by whole texels, so shadows' edges hold still.
void set_cascades(FrameSetup& setup, float distance, const Quality& quality) {
  constexpr float growth = 3.5F;      // From the end of one slice to the end of the next.
  constexpr float full_part = 0.93F;  // Of a cube, what lies inside the rim where it fades.
  FrameData& data = setup.data;
  data.cascade_count = quality.cascades;
  data.shadow_size = static_cast<float>(quality.shadow_size);
  data.sun_space = glm::mat4_cast(glm::conjugate(look_rotation(-data.to_sun)));
  const float spread2 = glm::dot(data.right, data.right) + glm::dot(data.down, data.down);

  float from = 0;
  for (std::uint32_t cascade = 0; cascade < quality.cascades; ++cascade) {
    const float to =
        distance / std::pow(growth, static_cast<float>(quality.cascades - 1 - cascade));
    // The point on the axis that is as far from the near corners as from the far ones.
    const float middle = std::min((from + to) * (1 + spread2) / 2, to);
    const float radius = std::sqrt((to - middle) * (to - middle) + to * to * spread2) / full_part;
    // Rounding keeps noise in the camera's axes from changing the texels' size.
    const float half_side = std::ceil(radius * 16) / 16;
    const float texel = 2 * half_side / data.shadow_size;
    const Vec3 center =
        glm::round(Mat3(data.sun_space) * (data.eye + data.forward * middle) / texel) * texel;
    data.cascades[cascade] = Vec4(center, 1 / half_side);

    const Mat4 axes = glm::transpose(data.sun_space);
    const auto face = [&](int axis, float side) {
      return Vec4(Vec3(axes[axis]) * side, half_side - center[axis] * side);
    };
    // It is open towards the sun: what is out there casts shadows in.
    setup.frustums[1 + cascade] = {face(0, 1),  face(0, -1), face(1, 1),
                                   face(1, -1), face(2, 1),  Vec4(0)};
    from = to;
  }
}

LightData light_data(Scene& scene, Entity node, const Light& light) {
  const Affine place =
      scene.interpolation().drawn_matrix(node, scene.simulation().frame().fraction);
  const Vec3 back = place.column(2);
  LightData data{.position = place.position(),
                 .range = light.kind == LightKind::Directional ? 0 : light.range,
                 .color = rgb(light.color) * light.intensity,
                 .direction = glm::length(back) > 0 ? -glm::normalize(back) : Vec3(0, 0, -1)};
  if (light.kind == LightKind::Spot) {
    const float outer = std::cos(light.outer_angle);
    data.cone_scale = 1 / std::max(std::cos(light.inner_angle) - outer, 0.001F);
    data.cone_offset = -outer * data.cone_scale;
  }
  return data;
}

/// Of the lights that reach the view, takes the nearest.
void set_lights(FrameSetup& setup, Scene& scene, Entity sun) {
  std::pmr::vector<LightData> lights(&scene.simulation().frame_arena());
  scene.world().each<const Light, Without<Inactive>>([&](Entity node, const Light& light) {
    const LightData data = light_data(scene, node, light);
    const auto reaches = [&](const Vec4& plane) {
      return glm::dot(plane, Vec4(data.position, 1)) > -data.range;
    };
    if (node != sun && data.color != Vec3(0) &&
        (data.range == 0 || std::ranges::all_of(setup.frustums[0], reaches))) {
      lights.push_back(data);
    }
  });
  if (lights.size() > max_lights) {
    std::ranges::nth_element(lights, lights.begin() + max_lights, {}, [&](const LightData& light) {
      return light.range == 0 ? 0 : glm::distance(light.position, setup.data.eye);
    });
    lights.resize(max_lights);
  }
  std::ranges::copy(lights, setup.lights.begin());
  setup.data.light_count = gpu::count_of(lights);
}

}  // namespace

FrameSetup set_up_frame(Scene& scene, Extent size, const Quality& quality) {
  using Rank = std::optional<std::int64_t>;
  FrameSetup setup;
  Simulation& simulation = scene.simulation();
  setup.data.seconds =
      (static_cast<float>(simulation.tick()) + simulation.frame().fraction) * tick_seconds;
  set_camera(setup, scene.view(), size);

  const Sky* const sky = scene.world().get<Sky>(scene.find_best<Sky>([](const Sky&) { return 0; }));
  set_sky(setup.data, sky != nullptr ? *sky : Sky());

  const Entity sun = scene.find_best<Light>(
      [](const Light& light) { return light.kind == LightKind::Directional ? Rank(0) : Rank(); });
  if (const Light* const light = scene.world().get<Light>(sun)) {
    const LightData data = light_data(scene, sun, *light);
    setup.data.to_sun = -data.direction;
    setup.data.sun_color = data.color;
    if (light->shadows) {
      set_cascades(setup, std::min(light->shadow_distance, scene.view().camera.far), quality);
    }
  }
  set_lights(setup, scene, sun);
  return setup;
}

}  // namespace helio::detail
