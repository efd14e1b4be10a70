// Both phases of occlusion culling. They are one shader so that they are sure to round alike, and so
// choose the same levels.
//
// The early phase lists what was seen in the frame before. The late one tests everything against the
// depth of that. Its first list is of all that may be seen, and its second of those among them whose
// depth has yet to be drawn.
#version 460

#include "culling.glsl"
#include "pyramid.glsl"

layout(set = 0, binding = 8) buffer Seen { uint seen[][2]; };
layout(set = 0, binding = 9) readonly buffer Pyramid { float pyramid[]; };

// Whether the box's nearest corner is behind all that is drawn in the rectangle round it.
bool is_hidden(Box box) {
  // A wall must not hide itself by rounding, and a line's pixels lie beside it.
  const float z_margin = 1.001;
  const float pixel_margin = 1;

  const vec4 middle = frame.view_projection * vec4(box.center, 1);
  const mat3x4 axes = mat3x4(frame.view_projection) * box.axes;
  vec3 low = vec3(1e30);
  vec3 high = vec3(-1e30);
  bool before_near_plane = false;
  for (uint corner = 0; corner < 8; ++corner) {
    const vec4 clip = middle + axes * (vec3(uvec3(corner, corner >> 1, corner >> 2) & 1u) * 2 - 1);
    before_near_plane = before_near_plane || !(clip.z < clip.w && clip.w > 0);
    low = min(low, clip.xyz / clip.w);
    high = max(high, clip.xyz / clip.w);
  }
  if (before_near_plane || any(greaterThan(max(low.xy, -high.xy), vec2(1)))) {
    return false;
  }
  const vec2 last_pixel = frame.size - 1;
  uvec2 first = uvec2(clamp((low.xy * 0.5 + 0.5) * frame.size - pixel_margin, vec2(0), last_pixel));
  uvec2 last = uvec2(clamp((high.xy * 0.5 + 0.5) * frame.size + pixel_margin, vec2(0), last_pixel));
  first >>= pyramid_shift;
  last >>= pyramid_shift;
  PyramidLevel level = first_level();
  while (any(greaterThanEqual(last - first, uvec2(pyramid_span)))) {
    level = level_after(level);
    first /= 2;
    last /= 2;
  }
  float farthest = 1;
  for (uint y = first.y; y <= last.y; ++y) {
    for (uint x = first.x; x <= last.x; ++x) {
      farthest = min(farthest, pyramid[pyramid_index(level, uvec2(x, y))]);
    }
  }
  return max(high.z, 0) * z_margin < farthest;
}

void main() {
  if (this_draw() >= draw_count) {
    return;
  }
  const Candidate it = take_candidate();
  const bool was_seen = (seen[it.chunk][lane_word()] & lane_bit()) != 0;
  const bool is_seen = it.present && (it.in_front || in_frustum(0, it.box)) &&
                       (late ? it.in_front || !is_hidden(it.box) : was_seen);
  const bool is_new = is_seen && !was_seen;
  if (is_seen) {
    keep(it, 0);
  }
  if (is_new) {
    keep(it, 1);
  }
  memoryBarrierBuffer();
  barrier();
  list_kept(it, is_seen, 0, 0);
  if (!late) {
    return;
  }
  list_kept(it, is_new, 1, 1);
  if (gl_LocalInvocationIndex < 2) {
    uint bits = 0;
    for (uint level = 0; level < max_levels; ++level) {
      bits |= kept[level][gl_LocalInvocationIndex];
    }
    seen[it.chunk][gl_LocalInvocationIndex] = bits;
  }
}
