#version 460

#include "drawing.glsl"
#include "vertex.glsl"

layout(push_constant) uniform Constants { uint cascade; };

layout(location = 0) in uvec2 position;

void main() {
  const uint index = visible[gl_InstanceIndex];
  const vec3 world = unpack_position(position, instances[index].grid) * instances[index].transform;
  gl_Position = shadow_clip(world, cascade);
}
