// The structs that shaders read, laid out as the files in shaders/ have them. Those say what the
// fields mean.
#pragma once

#include <array>
#include <cstdint>

#include "helio/gpu/vulkan.hpp"
#include "helio/scene/drawn_geometry.hpp"

namespace helio::detail {

inline constexpr std::uint32_t max_cascades = 4;
inline constexpr std::uint32_t max_vantages = 80;
inline constexpr std::uint32_t max_lights = 256;
inline constexpr std::uint32_t tile_size = 32;
inline constexpr std::uint32_t slice_count = 32;
inline constexpr std::uint32_t chunk_size = 64;
inline constexpr std::uint32_t lens_shift = 28;
/// Through which foregrounds are seen. The first stands for none.
inline constexpr std::uint32_t max_lenses = 1U << (32 - lens_shift);

/// An image and a sampler of the texture table.
using TableTexture = glm::uvec2;

struct FrameData {
  Mat4 view_projection;
  Vec3 eye;
  float seconds = 0;
  Vec3 right;
  float exposure = 1;
  Vec3 down;
  float ambient = 0;
  Vec3 forward;
  float clouds = 0;
  Vec3 to_sun;
  float fog = 0;
  Vec3 sun_color;
  float shadow_size = 1;
  Vec3 zenith;
  std::uint32_t cascade_count = 0;
  Vec3 horizon;
  std::uint32_t light_count = 0;
  Vec3 ground;
  std::uint32_t tile_columns = 0;
  Vec3 depth_terms;
  float orthographic = 0;
  Vec2 size;
  Vec2 slice_terms;
  Vec2 sky_turn;
  TableTexture sky_texture;
  float sky_brightness = -1;
  float occlusion_strength = 0;
  float occlusion_radius = 1;
  std::uint32_t show = 0;
  Mat4 sun_space;
  std::array<Vec4, max_cascades> cascades;
  Mat4 foreground_projection;
  std::array<float, max_lenses> foreground_zooms{};
};

struct VantageData {
  Mat4 to_clip;
  std::array<Vec4, 6> planes;
  Vec4 region;
};

struct LightData {
  Vec3 position;
  float range = 0;
  Vec3 color;
  float cone_scale = 0;
  Vec3 direction;
  float cone_offset = 1;
  std::uint32_t faces = 0;
  std::uint32_t first_vantage = 0;
  float texel = 0;
  std::uint32_t unused = 0;
};

namespace instance_flag {
inline constexpr std::uint32_t casts_shadow = 1;
inline constexpr std::uint32_t mirrored = 2;
inline constexpr std::uint32_t unlit = 4;
inline constexpr std::uint32_t uses_alpha = 8;  ///< The base colour's alpha multiplies `opacity`.
inline constexpr std::uint32_t has_second_uvs = 16;
inline constexpr std::uint32_t deformed = 32;
inline constexpr std::uint32_t faceted = 64;
}  // namespace instance_flag

/// One mesh in one place, with its material's factors and its node's multiplied together.
struct InstanceData {
  Affine transform;
  VertexGrid grid;
  Vec4 color{1};
  Vec3 emissive{0};
  float metallic = 0;
  float roughness = 1;
  float opacity = 1;
  std::uint32_t material = 0;
  std::uint32_t flags = 0;
  VkDeviceAddress second_uvs = 0;
  float reach = 0;
  std::uint32_t parameters = 0;

  bool operator==(const InstanceData&) const = default;
};

/// Where a mesh's levels are, and the box around them.
struct MeshData {
  Vec3 center{0};
  std::uint32_t level_count = 0;
  Vec3 half_size{0};
  std::int32_t first_vertex = 0;
  std::array<std::uint32_t, max_drawn_levels + 1> level_starts{};
  std::array<float, max_drawn_levels> level_errors{};

  bool operator==(const MeshData&) const = default;
};

/// With the buffer that has its vertices and indices, which shaders do not see.
struct PlacedMesh {
  VkBuffer buffer = nullptr;
  MeshData data;

  bool operator==(const PlacedMesh&) const = default;
};

/// Instances of one mesh that are culled by one workgroup, and drawn by one draw for each level.
struct ChunkData {
  MeshData mesh;
  std::uint32_t count = 0;
  std::array<std::uint32_t, 2> unused{};
  std::array<std::uint32_t, chunk_size> instances{};
};

struct MapData {
  Vec3 u_row{1, 0, 0};
  std::uint32_t image = 0;
  Vec3 v_row{0, 1, 0};
  std::uint32_t filtering = 0;
};

inline constexpr std::uint32_t second_uv_shift = 8;

struct MaterialData {
  std::array<MapData, texture_slots.size()> maps;
  std::uint32_t present = 0;
  float normal_scale = 1;
  float occlusion_strength = 1;
  float alpha_cutoff = 0;
};

struct DeformJob {
  VertexGrid grid;
  VkDeviceAddress source = 0;
  std::uint32_t first_workgroup = 0;
  std::uint32_t vertex_count = 0;
  std::uint32_t first_vertex = 0;
  std::uint32_t influence_count = 0;
  std::uint32_t first_joint = 0;
  std::uint32_t first_weight = 0;
};

struct DeformedVertex {
  Vec3 position;
  std::uint32_t normal = 0;
  std::uint32_t tangent = 0;
};

/// What culling has come to for one run of draws.
struct RunTotals {
  std::uint32_t draws = 0;
  std::uint32_t instances = 0;
  std::uint32_t indices = 0;
  std::uint32_t unused = 0;
};

inline constexpr std::size_t particle_size = 32;
inline constexpr double particle_clock_length = 1024;

struct BirthData {
  Affine place;
  Vec3 moved;
  std::uint32_t first_thread = 0;
  Vec3 volume;
  std::uint32_t first_number = 0;
  Vec2 birth;
  Vec2 behind;
  std::uint32_t ring_start = 0;
  std::uint32_t ring_size = 0;
  std::uint32_t seed = 0;
  float lifetime = 0;
  float speed = 0;
  float spread = 0;
  float variation = 0;
  std::uint32_t unused = 0;
};

struct Sheet {
  static constexpr std::uint32_t over_life = ~0U;
  static constexpr std::uint32_t at_random = ~1U;

  TableTexture image;
  std::uint32_t has_image = 0;
  float cover = 0;
  glm::uvec2 grid{1};
  std::uint32_t frame = 0;
  std::uint32_t lens = 0;
};

struct SpriteLook {
  Sheet sheet;
  Color color;
  Vec3 position;
  float angle = 0;
  Vec2 size;
};

struct ParticleLook {
  Sheet sheet;
  Color color;
  Color end_color;
  Vec3 acceleration;
  float drag = 0;
  float size = 0;
  float end_size = 0;
  float stretch = 0;
  float variation = 0;
  std::uint32_t first_number = 0;
  std::uint32_t ring_start = 0;
  std::uint32_t ring_size = 0;
  float now = 0;
  std::uint32_t seed = 0;
};

static_assert(sizeof(FrameData) == 528 && sizeof(VantageData) == 176 && sizeof(LightData) == 64 &&
              sizeof(InstanceData) == 128 && sizeof(ChunkData) == 368 &&
              sizeof(MaterialData) == 176 && sizeof(BirthData) == 128 &&
              sizeof(ParticleLook) == 116 && sizeof(SpriteLook) == 72 && sizeof(DeformJob) == 48 &&
              sizeof(DeformedVertex) == 20);

inline Vec3 rgb(Color color) {
  return {color.r, color.g, color.b};
}

}  // namespace helio::detail
