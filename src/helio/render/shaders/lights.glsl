// The lights other than the sun. It mirrors `LightData` in detail/shader_data.hpp.
//
// A cluster is a tile of pixels in a slice of depth. Each slice and each tile has a bit for every
// light that may reach it, and a cluster has the lights that both do. The slices' bits come first.

const uint max_lights = 256;
const uint light_words = max_lights / 32;
const uint tile_size = 32;  // Pixels.
const uint slice_count = 32;

struct Light {
  vec3 position;
  float range;  // 0 for a directional light.
  vec3 color;
  float cone_scale;
  vec3 direction;
  float cone_offset;
  uint faces;  // Of its shadow: none, one, or those of a cube.
  uint first_vantage;
  float texel;  // Of its shadow, at a depth of 1.
};

uint slice_at(float depth) {
  const float slice = log2(max(depth, 1e-6)) * frame.slice_terms.x + frame.slice_terms.y;
  return uint(clamp(slice, 0, slice_count - 1));
}

uint cluster_of_tile(uvec2 tile) {
  return slice_count + tile.y * frame.tile_columns + tile.x;
}
