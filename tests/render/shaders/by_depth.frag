// Scales red and green by 4 / depth, and makes blue a tenth of the depth.
#version 460

layout(set = 0, binding = 0) uniform sampler2D light;
layout(set = 0, binding = 1) uniform sampler2D depth_in_metres;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
  const float depth = min(texture(depth_in_metres, uv).r, 8);
  result = vec4(texture(light, uv).rg * 4 / depth, depth / 10, 1);
}
