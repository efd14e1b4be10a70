#include "helio/render/detail/view_setup.hpp"

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>

#include "helio/render/detail/shadow_setup.hpp"
#include "helio/render/detail/views.hpp"

namespace helio::detail {
namespace {

Mat4 with_y_down(Mat4 projection) {
  projection[1][1] *= -1;
  return projection;
}

void set_camera(ViewSetup& setup, const View& view, Extent size) {
  const Camera& camera = view.camera;
  FrameData& data = setup.data;
  data.size = {size.width, size.height};
  const float aspect = data.size.x / data.size.y;
  const float near = camera.near;
  // Much further, and the far plane's normal would be too short for a float.
  const float far = std::max(std::min(camera.far, 1e12F), 2 * near);
  const bool flat = camera.projection == Projection::Orthographic;
  const Vec2 half = Vec2(aspect, 1) * camera.height / 2.0F;
  const Mat4 projection =
      flat ? with_y_down(glm::orthoRH_ZO(-half.x, half.x, -half.y, half.y, far, near))
           : perspective(camera.fov, aspect, near, far);
  data.orthographic = flat ? 1 : 0;
  data.depth_terms = flat ? Vec3(far, near - far, 0) : Vec3(far, 0, (far - near) / near);
  data.view_projection =
      projection * to_mat4(inverse(to_affine(Pose{view.position, view.rotation})));
  data.eye = view.position;
  data.right = view.rotation * Vec3(1 / projection[0][0], 0, 0);
  data.down = view.rotation * Vec3(0, 1 / projection[1][1], 0);
  data.forward = view.rotation * Vec3(0, 0, -1);
  data.exposure = camera.exposure;
  data.occlusion_strength = camera.ambient_occlusion;
  data.occlusion_radius = camera.occlusion_radius;
  data.show = std::to_underlying(camera.show);
  data.tile_columns = gpu::divide_up(size.width, tile_size);
  // Each slice is deeper than the one before by the same ratio. The first and last are open-ended.
  const float first_depth = std::max(near, 0.5F);
  const float octaves = std::log2(std::clamp(far / first_depth, 2.0F, 2000.0F));
  data.slice_terms = Vec2(1, -std::log2(first_depth)) * (slice_count / octaves);
  setup.allowed_error = camera.lod_error * 2 * glm::length(data.down) / data.size.y;
  setup.vantages = {vantage_of(data.view_projection)};
}

void set_sky(FrameData& data, const Sky& sky, std::optional<TableTexture> texture) {
  data.zenith = rgb(sky.zenith);
  data.horizon = rgb(sky.horizon);
  data.ground = rgb(sky.ground);
  data.ambient = sky.ambient;
  data.clouds = sky.clouds;
  data.fog = static_cast<float>(std::log2(std::max(1.0 - sky.fog, 1e-9)));
  if (texture) {
    data.sky_texture = *texture;
    data.sky_brightness = sky.brightness;
    data.sky_turn = {std::cos(sky.turn), std::sin(sky.turn)};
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

/// Of the lights that reach the view, the nearest, and those first.
std::vector<Lamp> choose_lamps(const ViewSetup& setup, Scene& scene, Entity sun) {
  std::vector<Lamp> lamps;
  scene.world().each<const Light, Without<Inactive>>([&](Entity node, const Light& light) {
    const LightData data = light_data(scene, node, light);
    const auto reaches = [&](const Vec4& plane) {
      return glm::dot(plane, Vec4(data.position, 1)) > -data.range;
    };
    if (node != sun && data.color != Vec3(0) &&
        (data.range == 0 || std::ranges::all_of(setup.vantages[0].planes, reaches))) {
      lamps.emplace_back(data, &light);
    }
  });
  std::ranges::stable_sort(lamps, {}, [&](const Lamp& lamp) {
    return lamp.data.range == 0 ? 0 : glm::distance(lamp.data.position, setup.data.eye);
  });
  lamps.resize(std::min<std::size_t>(lamps.size(), max_lights));
  return lamps;
}

}  // namespace

VantageData vantage_of(const Mat4& to_clip, gpu::Region region) {
  const Mat4 rows = glm::transpose(to_clip);
  VantageData vantage{to_clip,
                      {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1],
                       rows[2], rows[3] - rows[2]},
                      {region.left, region.top, region.size.width, region.size.height}};
  for (Vec4& plane : vantage.planes) {
    plane /= glm::length(Vec3(plane));
  }
  return vantage;
}

Mat4 perspective(float fov, float aspect, float near, float far) {
  return with_y_down(glm::perspectiveRH_ZO(fov, aspect, far, near));
}

ViewSetup set_up_view(Scene& scene, const View& view, Extent size, const Quality& quality,
                      std::uint32_t most_vantages, std::optional<TableTexture> sky_texture) {
  using Rank = std::optional<std::int64_t>;
  ViewSetup setup;
  setup.data.seconds = static_cast<float>(scene.drawn_seconds());
  set_camera(setup, view, size);
  set_sky(setup.data, sky_of(scene), sky_texture);

  const Entity sun = scene.find_best<Light>(
      [](const Light& light) { return light.kind == LightKind::Directional ? Rank(0) : Rank(); });
  if (const Light* const light = scene.world().get<Light>(sun)) {
    const LightData data = light_data(scene, sun, *light);
    setup.data.to_sun = -data.direction;
    setup.data.sun_color = data.color;
    if (light->shadows) {
      add_cascades(setup, std::min(light->shadow_distance, view.camera.far), quality);
    }
  }
  std::vector<Lamp> lamps = choose_lamps(setup, scene, sun);
  add_lamp_shadows(setup, lamps, quality, most_vantages);
  for (const Lamp& lamp : lamps) {
    setup.lights.push_back(lamp.data);
  }
  setup.data.light_count = gpu::count_of(lamps);
  if (!view.camera.frustum_culling) {
    for (VantageData& vantage : setup.vantages) {
      vantage.planes = {};
    }
  }
  return setup;
}

}  // namespace helio::detail
