#include "helio/render/detail/shadow_setup.hpp"

#include <bit>
#include <cmath>

#include <glm/gtc/bitfield.hpp>

namespace helio::detail {
namespace {

constexpr std::uint32_t smallest_face = 32;
constexpr std::uint32_t cube_faces = 6;

/// It has no near plane: what is nearer is flattened onto that, and still casts.
void add_shadow_vantage(ViewSetup& setup, const Mat4& to_clip, gpu::Region region) {
  setup.vantages.push_back(vantage_of(to_clip, region));
  setup.vantages.back().planes.back() = Vec4(0);
}

/// The centre's depth, and the radius.
Vec2 sphere_round_slice(const FrameData& data, float from, float to) {
  const float spread2 = glm::dot(data.right, data.right) + glm::dot(data.down, data.down);
  if (data.orthographic != 0) {
    return {(from + to) / 2, std::sqrt((to - from) * (to - from) / 4 + spread2)};
  }
  // The point on the axis that is as far from the near corners as from the far ones.
  const float middle = std::min((from + to) * (1 + spread2) / 2, to);
  return {middle, std::sqrt((to - middle) * (to - middle) + to * to * spread2)};
}

struct Caster {
  Lamp* lamp;
  std::uint32_t side;
};

std::uint64_t area_of(std::span<const Caster> casters) {
  std::uint64_t area = 0;
  for (const auto& [lamp, side] : casters) {
    area += std::uint64_t{lamp->data.faces} * side * side;
  }
  return area;
}

/// `area` is how much of the map is taken. Squares that come largest first, with sides that are
/// powers of two, leave no gap when they are laid along a Z-order curve.
void add_faces(ViewSetup& setup, const Caster& caster, std::uint32_t& area) {
  constexpr float filter_texels = 4;  // Kept clear round each face.
  LightData& light = caster.lamp->data;
  const auto side = static_cast<float>(caster.side);
  const float inner_slope =
      light.faces == 1 ? std::tan(std::max(caster.lamp->light->outer_angle, 0.01F)) : 1;
  const float slope = inner_slope * side / (side - 2 * filter_texels);
  const Mat4 projection = perspective(2 * std::atan(slope), 1, light.range / 100, light.range);
  light.texel = 2 * slope / side;
  light.first_vantage = gpu::count_of(setup.vantages);
  for (int face = 0; std::cmp_less(face, light.faces); ++face) {
    const Vec3 ahead = light.faces == 1 ? light.direction : Mat3(face % 2 == 0 ? 1 : -1)[face / 2];
    const glm::u16vec2 corner = glm::bitfieldDeinterleave(area);
    add_shadow_vantage(
        setup, projection * to_mat4(inverse(to_affine(Pose{light.position, look_rotation(ahead)}))),
        {corner.x, corner.y, {caster.side, caster.side}});
    area += caster.side * caster.side;
  }
}

}  // namespace

// Each cascade is the cube around a sphere around a slice of the view. The sphere's size does not
// change as the camera turns, and its centre moves by whole texels, so shadows' edges hold still.
void add_cascades(ViewSetup& setup, float distance, const Quality& quality) {
  constexpr float growth = 3.5F;      // From the end of one slice to the end of the next.
  constexpr float full_part = 0.93F;  // Of a cube, what lies inside the rim where it fades.
  const std::uint32_t side = quality.shadow_size;
  FrameData& data = setup.data;
  data.cascade_count = quality.cascades;
  data.shadow_size = static_cast<float>(side);
  data.sun_space = glm::mat4_cast(glm::conjugate(look_rotation(-data.to_sun)));
  setup.sun = {{side * quality.cascades, side}, gpu::count_of(setup.vantages), quality.cascades};

  float from = 0;
  for (std::uint32_t cascade = 0; cascade < quality.cascades; ++cascade) {
    const auto after = static_cast<float>(quality.cascades - 1 - cascade);
    const float to =
        distance * (data.orthographic != 0 ? 1 - after / static_cast<float>(quality.cascades)
                                           : std::pow(growth, -after));
    const Vec2 sphere = sphere_round_slice(data, std::exchange(from, to), to);
    // Rounding keeps noise in the camera's axes from changing the texels' size.
    const float half_side = std::ceil(sphere.y / full_part * 16) / 16;
    const float texel = 2 * half_side / data.shadow_size;
    const Vec3 center =
        glm::round(Mat3(data.sun_space) * (data.eye + data.forward * sphere.x) / texel) * texel;
    data.cascades[cascade] = Vec4(center, 1 / half_side);
    const Vec3 scale = Vec3(1, 1, 0.5F) / half_side;
    const Pose into_cube{.position = Vec3(0, 0, 0.5F) - center * scale, .scale = scale};
    add_shadow_vantage(setup, to_mat4(to_affine(into_cube)) * data.sun_space,
                       {cascade * side, 0, {side, side}});
  }
}

void add_lamp_shadows(ViewSetup& setup, std::span<Lamp> lamps, const Quality& quality,
                      std::uint32_t most_vantages) {
  constexpr float widest_single_face = 1.1F;
  std::vector<Caster> casters;
  std::uint32_t vantages = gpu::count_of(setup.vantages);
  setup.lamps.first_vantage = vantages;
  for (Lamp& lamp : lamps) {
    const Light& light = *lamp.light;
    const bool narrow = light.kind == LightKind::Spot && light.outer_angle <= widest_single_face;
    const std::uint32_t faces = narrow ? 1 : cube_faces;
    if (light.kind != LightKind::Directional && light.shadows && light.shadow_size > 0 &&
        vantages + faces <= most_vantages) {
      vantages += lamp.data.faces = faces;
      casters.emplace_back(
          &lamp, std::bit_ceil(std::max<std::uint32_t>(light.shadow_size, smallest_face)));
    }
  }
  if (casters.empty()) {
    return;
  }
  while (area_of(casters) > std::uint64_t{quality.lamp_atlas_size} * quality.lamp_atlas_size) {
    for (Caster& caster : casters) {
      caster.side = std::max(caster.side / 2, smallest_face);
    }
  }
  std::ranges::stable_sort(casters, std::greater(), &Caster::side);
  std::uint32_t area = 0;
  for (const Caster& caster : casters) {
    add_faces(setup, caster, area);
  }
  const glm::u16vec2 last = glm::bitfieldDeinterleave(std::bit_ceil(area) - 1);
  setup.lamps.size = {last.x + 1U, last.y + 1U};
  setup.lamps.vantage_count = vantages - setup.lamps.first_vantage;
}

}  // namespace helio::detail
