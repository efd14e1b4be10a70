// From the depth buffer to metres, with one sample a pixel.
#version 460

#include "depth_buffer.glsl"

layout(location = 0) in vec2 uv;
layout(location = 0) out float result;

void main() {
  result = depth_from_z(farthest_z(ivec2(uv * frame.size)));
}
