// What a view is seen from and lit by. It mirrors `FrameData` in detail/shader_data.hpp.
#ifndef FRAME_GLSL
#define FRAME_GLSL

const float pi = 3.14159265;
const uint max_cascades = 4;
// Far past white, and far from overflowing a half float.
const float brightest = 256;

const uint show_lit = 0;
const uint show_normals = 1;
const uint show_overdraw = 2;
const uint show_lod = 3;

layout(set = 0, binding = 0) uniform FrameData {
  mat4 view_projection;
  vec3 eye;
  float seconds;
  // These two are from the middle of the view to its edges, at a depth of 1.
  vec3 right;
  float exposure;
  vec3 down;
  float ambient;
  vec3 forward;
  float clouds;
  vec3 to_sun;
  float fog;  // Over d metres, exp2(fog * d) of the light gets through.
  vec3 sun_color;
  float shadow_size;
  vec3 zenith;
  uint cascade_count;
  vec3 horizon;
  uint light_count;
  vec3 ground;
  uint tile_columns;
  vec3 depth_terms;
  float orthographic;  // 0 or 1.
  vec2 size;           // In pixels.
  vec2 slice_terms;
  vec2 sky_turn;  // Its cosine and sine.
  uvec2 sky_texture;
  float sky_brightness;  // Negative if the sky has no texture.
  float occlusion_strength;
  float occlusion_radius;
  uint show;
  mat4 sun_space;               // A rotation that puts the sun along +Z.
  vec4 cascades[max_cascades];  // Cubes in sun space: the centre, and 1 / half the side.
  mat4 foreground_projection;
  vec4 foreground_zooms[4];  // By lens. Zero for one that is not in front in this view.
} frame;

float squared(float x) {
  return x * x;
}

// Depth is in metres along `forward`. What the depth buffer has is called z.
float depth_of(vec3 position) {
  return dot(position - frame.eye, frame.forward);
}

float depth_from_z(float z) {
  return (frame.depth_terms.x + frame.depth_terms.y * z) / (1 + frame.depth_terms.z * z);
}

// How many times wider the view is there than at a depth of 1.
float spread_at(float depth) {
  return mix(depth, 1, frame.orthographic);
}

// `point` is from -1 to 1, with y down.
vec3 offset_at(vec2 point, float depth) {
  return frame.forward * depth + (point.x * frame.right + point.y * frame.down) * spread_at(depth);
}

vec3 direction_to_eye(vec3 position) {
  return frame.orthographic != 0 ? -frame.forward : normalize(frame.eye - position);
}

float foreground_zoom(uint lens) {
  return lens == 0 ? 0 : frame.foreground_zooms[lens / 4][lens % 4];
}

// Its depths are squeezed into a thin layer behind the near plane, where they keep their order, and
// where the world has next to nothing.
vec4 project_foreground(vec3 position, float zoom) {
  const float layer = 1.0 / 32;
  precise const vec4 clip = frame.foreground_projection * vec4(position, 1);
  precise const vec4 squeezed = vec4(clip.xy * zoom, clip.w - (clip.w - clip.z) * layer, clip.w);
  return squeezed;
}

#endif
