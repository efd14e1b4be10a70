// The scene as the GPU keeps it. It mirrors detail/shader_data.hpp.

const uint casts_shadow = 1;
const uint mirrored = 2;
const uint unlit = 4;
const uint uses_alpha = 8;

struct Instance {
  mat3x4 transform;  // By rows: multiply with the point on the left.
  vec4 grid;         // Of its mesh's positions: the origin, and the step.
  vec4 color;
  vec3 emissive;
  float metallic;
  float roughness;
  float opacity;
  uint material;
  uint flags;
};

const uint chunk_size = 64;

struct Chunk {
  vec3 center;
  uint index_count;
  vec3 half_size;
  uint first_index;
  int first_vertex;
  uint count;
  uint unused[2];
  uint instances[chunk_size];
};

const uint base_color_map = 0;
const uint metallic_roughness_map = 1;
const uint normal_map = 2;
const uint occlusion_map = 3;
const uint emissive_map = 4;

struct Map {
  vec3 u_row;
  uint image;
  vec3 v_row;
  uint filtering;
};

const uint second_uv_shift = 8;

struct Material {
  Map maps[5];
  uint present;  // A bit for each map; and, from `second_uv_shift`, for each on the second UVs.
  float normal_scale;
  float occlusion_strength;
  float alpha_cutoff;
  int first_second_uv;  // Added to a vertex's index, where its second UV is in the next.
  uvec2 second_uvs;     // The address of the mesh's buffer.
};

bool has_map(uint present, uint map) {
  return (present & (1u << map)) != 0;
}

vec2 map_uv(Map map, vec2 uv) {
  return vec2(dot(map.u_row, vec3(uv, 1)), dot(map.v_row, vec3(uv, 1)));
}
