// What particles and sprites share. Define VARYING as `in` or `out`.

#include "atmosphere.glsl"

// The start of a draw's push constants. It mirrors `Sheet` in detail/shader_data.hpp.
struct Sheet {
  uvec2 image;  // And its sampler.
  uint has_image;
  float cover;  // 0 adds to what is behind.
  uvec2 grid;
  uint frame;  // Or `over_life`, or `at_random`.
  uint lens;
};

const uint over_life = ~0u;
const uint at_random = ~1u;

layout(location = 0) VARYING Varyings {
  vec2 corner;
  flat vec2 cell;     // The column and the row of its frame.
  flat vec4 color;    // Premultiplied.
  flat vec2 placing;  // Its depth, and how far before a surface it starts to fade.
} billboard;

// Of two triangles, from -1 to 1, with y down.
vec2 corner_of(uint vertex) {
  const uint corner = (0x321210u >> (vertex % 6 * 4)) & 3u;
  return vec2(corner % 2, corner / 2) * 2 - 1;
}

vec2 cell_of(uint number, uvec2 grid) {
  return vec2(number % grid.x, number / grid.x);
}

// What reaches the eye of a colour at `position`, premultiplied.
vec4 light_of(vec4 color, float cover, vec3 position) {
  const vec3 haze = fog_color(-direction_to_eye(position)) * cover;
  const vec3 light = min(mix(haze, color.rgb, clearness(position)) * frame.exposure, brightest);
  return vec4(light, cover) * min(color.a, 1);
}
