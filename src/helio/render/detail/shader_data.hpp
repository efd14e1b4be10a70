// The structs that shaders read, laid out as shaders/frame.glsl, scene.glsl and lights.glsl have
// them. Those files say what the fields mean.
#pragma once

#include <array>
#include <cstdint>

#include "helio/gpu/vulkan.hpp"
#include "helio/scene/vertex.hpp"

namespace helio::detail {

inline constexpr std::uint32_t max_cascades = 4;
inline constexpr std::uint32_t max_lights = 256;
inline constexpr std::uint32_t tile_size = 32;
inline constexpr std::uint32_t chunk_size = 64;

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
  std::array<Vec4, 3> irradiance;
  Mat4 sun_space;
  std::array<Vec4, max_cascades> cascades;
};

struct LightData {
  Vec3 position;
  float range = 0;
  Vec3 color;
  float cone_scale = 0;
  Vec3 direction;
  float cone_offset = 1;
};

namespace instance_flag {
inline constexpr std::uint32_t casts_shadow = 1;
inline constexpr std::uint32_t mirrored = 2;
inline constexpr std::uint32_t unlit = 4;
inline constexpr std::uint32_t uses_alpha = 8;  ///< The base colour's alpha multiplies `opacity`.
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

  bool operator==(const InstanceData&) const = default;
};

/// Where a mesh's triangles are, and the box around them.
struct MeshData {
  Vec3 center{0};
  std::uint32_t index_count = 0;
  Vec3 half_size{0};
  std::uint32_t first_index = 0;
  std::int32_t first_vertex = 0;

  bool operator==(const MeshData&) const = default;
};

/// With the buffer that has its vertices and indices, which shaders do not see.
struct PlacedMesh {
  VkBuffer buffer = nullptr;
  MeshData data;

  bool operator==(const PlacedMesh&) const = default;
};

/// Instances of one mesh that are culled by one workgroup and drawn by one draw.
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
  std::array<MapData, 5> maps;
  std::uint32_t present = 0;
  float normal_scale = 1;
  float occlusion_strength = 1;
  float alpha_cutoff = 0;
  std::int32_t first_second_uv = 0;
  std::uint32_t unused = 0;
  VkDeviceAddress second_uvs = 0;
};

static_assert(sizeof(FrameData) == 384 && sizeof(LightData) == 48 && sizeof(InstanceData) == 112 &&
              sizeof(ChunkData) == 304 && sizeof(MaterialData) == 192);

inline Vec3 rgb(Color color) {
  return {color.r, color.g, color.b};
}

}  // namespace helio::detail
