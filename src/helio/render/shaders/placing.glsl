// Where a vertex goes. Surfaces are shaded where they are exactly at the depth that was drawn
// before, so every stage that draws meshes must come to the same bits.

#include "vertex.glsl"

layout(push_constant) uniform Constants { uint vantage; };

layout(location = 0) in uvec2 packed_position;

invariant gl_Position;

uint instance_index() {
  return bitfieldExtract(visible[gl_InstanceIndex], 0, int(level_shift));
}

vec3 place(vec4 local, mat3x4 transform) {
  precise const vec3 world = local * transform;
  return world;
}

void project(vec3 world) {
  precise const vec4 clip = vantages[vantage].to_clip * vec4(world, 1);
  gl_Position = clip;
}
