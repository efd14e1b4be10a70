// A line round whatever has any depth in the mask.
#version 460

layout(set = 0, binding = 1) uniform sampler2D mask;

layout(push_constant) uniform Constants { vec2 reach; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

float covered(vec2 offset) {
  return textureLod(mask, uv + offset * reach, 0).r > 0 ? 1 : 0;
}

void main() {
  const float around = covered(vec2(1, 0)) + covered(vec2(-1, 0)) + covered(vec2(0, 1)) +
                       covered(vec2(0, -1)) + covered(vec2(0.7, 0.7)) + covered(vec2(-0.7, 0.7)) +
                       covered(vec2(0.7, -0.7)) + covered(vec2(-0.7, -0.7));
  result = vec4(1, 0.62, 0.1, 1) * min(around / 2, 1) * (1 - covered(vec2(0)));
}
