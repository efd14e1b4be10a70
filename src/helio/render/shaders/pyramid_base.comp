#version 460

#include "depth_buffer.glsl"
#include "pyramid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(set = 0, binding = 2) writeonly buffer Pyramid { float pyramid[]; };

void main() {
  const int side = 1 << pyramid_shift;
  const uvec2 texel = gl_GlobalInvocationID.xy;
  const PyramidLevel level = first_level();
  if (all(lessThan(texel, level.size))) {
    float z = 1;
    for (int index = 0; index < side * side; ++index) {
      z = min(z, farthest_z(ivec2(texel) * side + ivec2(index % side, index / side)));
    }
    pyramid[pyramid_index(level, texel)] = z;
  }
}
