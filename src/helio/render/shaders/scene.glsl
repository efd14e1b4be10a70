// The scene as the GPU keeps it. It mirrors detail/shader_data.hpp.

const uint casts_shadow = 1;
const uint mirrored = 2;
const uint unlit = 4;
const uint uses_alpha = 8;
const uint has_second_uvs = 16;
const uint deformed = 32;
const uint faceted = 64;  // It is deformed, and its file has no normals.
const uint in_foreground = 128;  // Of this view. Only the vertex stage sets it.

// An instance's `material` is an index, with the lens of its `Foreground`, or 0, in the top bits.
const uint lens_shift = 28;

struct Instance {
  mat3x4 transform;  // By rows: multiply with the point on the left.
  // The grid of its mesh's positions. If it is deformed, these are the centre of the box round it, and
  // what to add to `gl_VertexIndex` to find its vertex.
  vec3 grid_origin;
  uint grid_step;
  vec4 color;
  vec3 emissive;
  float metallic;
  float roughness;
  float opacity;
  uint material;
  uint flags;
  uvec2 second_uvs;  // The address of an array of them, by `gl_VertexIndex`.
  float reach;       // The furthest that its shader moves a vertex.
  uint parameters;
};

// Of the box round a deformed instance. Each of the flags' top three bytes is a logarithm.
vec3 deformed_half_size(uint flags) {
  return exp2((vec3(uvec3(flags) >> uvec3(8, 16, 24) & 0xffu) - 128) / 6);
}

// What culling lists is an instance's index, with its level of detail in the top bits.
const uint level_shift = 29;
const uint chunk_size = 64;
const uint max_levels = 8;

struct Chunk {
  vec3 center;
  uint level_count;
  vec3 half_size;
  int first_vertex;
  uint level_starts[max_levels + 1];  // Among the indices. Each level ends where the next starts.
  float level_errors[max_levels];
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
};

bool has_map(uint present, uint map) {
  return (present & (1u << map)) != 0;
}

// `uvs` has the first set, and the second.
vec2 map_uv(Map map, bool on_second, vec4 uvs) {
  const vec3 uv = vec3(on_second ? uvs.zw : uvs.xy, 1);
  return vec2(dot(map.u_row, uv), dot(map.v_row, uv));
}

// What the scene is drawn from. The first is the camera, and the rest are for shadows.
struct Vantage {
  mat4 to_clip;
  vec4 planes[6];  // They face in. All zeros hold everything.
  vec4 region;     // Of its shadow map, in texels: the corner and the size.
};

const uint max_vantages = 80;
