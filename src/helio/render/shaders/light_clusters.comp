// Each thread finds the lights whose range touches one slice or one tile.
#version 460

#include "frame.glsl"
#include "lights.glsl"

layout(local_size_x = 64) in;

layout(set = 0, binding = 1) uniform Lights { Light lights[max_lights]; };
layout(set = 0, binding = 2) writeonly buffer Clusters { uint clusters[][light_words]; };

layout(push_constant) uniform Constants { uint count; };

// The planes that face into a tile from its four sides.
mat4 sides_of(uvec2 tile) {
  const vec2 low = vec2(tile * tile_size) / frame.size * 2 - 1;
  const vec2 high = vec2((tile + 1) * tile_size) / frame.size * 2 - 1;
  const mat4 rows = transpose(frame.view_projection);
  mat4 sides = mat4(rows[0] - low.x * rows[3], high.x * rows[3] - rows[0],
                    rows[1] - low.y * rows[3], high.y * rows[3] - rows[1]);
  for (uint side = 0; side < 4; ++side) {
    sides[side] /= length(sides[side].xyz);
  }
  return sides;
}

void main() {
  const uint cluster = gl_GlobalInvocationID.x;
  if (cluster >= count) {
    return;
  }
  const uint tile = cluster - slice_count;
  const mat4 sides = sides_of(uvec2(tile % frame.tile_columns, tile / frame.tile_columns));
  for (uint first = 0; first < frame.light_count; first += 32) {
    uint mask = 0;
    for (uint index = first; index < min(first + 32, frame.light_count); ++index) {
      const vec3 position = lights[index].position;
      const float range = lights[index].range;
      const float depth = depth_of(position);
      const bool touches =
          cluster < slice_count
              ? slice_at(depth - range) <= cluster && cluster <= slice_at(depth + range)
              : all(greaterThan(vec4(position, 1) * sides, vec4(-range)));
      if (range == 0 || touches) {
        mask |= 1u << (index - first);
      }
    }
    clusters[cluster][first / 32] = mask;
  }
}
