#version 460

#include "frame.glsl"
#include "pyramid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 1) buffer Pyramid { float pyramid[]; };

layout(push_constant) uniform Constants { PyramidLevel below; };

void main() {
  const uvec2 texel = gl_GlobalInvocationID.xy;
  const PyramidLevel level = level_after(below);
  if (all(lessThan(texel, level.size))) {
    float z = 1;
    for (uint index = 0; index < 4; ++index) {
      const uvec2 source = min(2 * texel + uvec2(index % 2, index / 2), below.size - 1);
      z = min(z, pyramid[pyramid_index(below, source)]);
    }
    pyramid[pyramid_index(level, texel)] = z;
  }
}
