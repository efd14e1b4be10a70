// Ambient occlusion, for every second pixel of every second row.
//
// It looks along the surface in a few directions, and finds how high the horizon rises in each. Of
// light weighted by its cosine, a horizon at an angle h takes the share sin²(h). So a flat or rounded
// surface loses nothing, and one at the foot of a wall up to half.
#version 460

#include "frame.glsl"

layout(set = 0, binding = 1) uniform sampler2D depths;

layout(push_constant) uniform Constants {
  uint directions;
  uint steps;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec2 result;  // What is left of the light, and the depth.

// Of a horizon's sine. It hides the facets of a smooth mesh.
const float least_sine = 0.1;

vec2 half_view() {
  return vec2(length(frame.right), length(frame.down));
}

// To the right of the eye, below it and before it.
vec3 point_at(ivec2 pixel) {
  const ivec2 inside = clamp(pixel, ivec2(0), ivec2(frame.size) - 1);
  const float depth = texelFetch(depths, inside, 0).r;
  return vec3(((inside + 0.5) / frame.size * 2 - 1) * half_view() * spread_at(depth), depth);
}

// To the neighbour on whichever side is likelier to be on the same surface.
vec3 step_along(ivec2 pixel, vec3 point, ivec2 axis) {
  const vec3 ahead = point_at(pixel + axis) - point;
  const vec3 behind = point - point_at(pixel - axis);
  return behind == vec3(0) || (ahead != vec3(0) && abs(ahead.z) < abs(behind.z)) ? ahead : behind;
}

void main() {
  const uvec2 texel = uvec2(uv * ceil(frame.size / 2));
  const ivec2 pixel = ivec2(texel) * 2;
  const vec3 point = point_at(pixel);
  const vec3 across = step_along(pixel, point, ivec2(1, 0));
  const vec3 facing = cross(step_along(pixel, point, ivec2(0, 1)), across);
  result = vec2(1, min(point.z, 60000));
  if (point.z >= depth_from_z(0) || facing == vec3(0)) {
    return;
  }
  const vec3 normal = normalize(facing);
  const vec3 side = normalize(across);
  const float radius = min(frame.occlusion_radius, 0.5 * half_view().y * spread_at(point.z));

  // Each of 4×4 texels has its own turn and reach, which the blur then brings together.
  const uvec2 cell = texel % 4;
  const float first_turn = (cell.x * 4 + cell.y + 0.5) / 16;
  const float first_step = ((cell.x + cell.y * 2) % 4 + 0.5) / 4;
  float hidden = 0;
  for (uint direction = 0; direction < directions; ++direction) {
    const float turn = (direction + first_turn) * 2 * pi / directions;
    const vec3 along = (side * cos(turn) + cross(normal, side) * sin(turn)) * radius;
    float sine = 0;
    for (uint index = 0; index < steps; ++index) {
      const vec3 probe = point + along * squared(mix(0.25, 1, (index + first_step) / steps));
      const vec2 place = probe.xy / (half_view() * spread_at(probe.z)) * 0.5 + 0.5;
      const vec3 offset = point_at(ivec2(clamp(place, 0, 1) * frame.size)) - point;
      const float apart = length(offset) + 1e-3 * radius;
      sine = max(sine, dot(offset, normal) / apart * clamp(2 - 2 * squared(apart / radius), 0, 1));
    }
    hidden += squared(max(sine - least_sine, 0) / (1 - least_sine));
  }
  result.x = 1 - hidden / directions;
}
