// Averages 4×4 texels of ambient occlusion, of those that are at about the same depth.
#version 460

#include "frame.glsl"

layout(set = 0, binding = 1) uniform sampler2D noisy;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec2 result;

void main() {
  const vec2 texel = 1.0 / textureSize(noisy, 0);
  const float depth = textureLod(noisy, uv, 0).y;
  const float tolerance = frame.occlusion_radius / 4 + 0.02 * spread_at(depth);
  vec2 sum = vec2(0);
  for (uint quarter = 0; quarter < 4; ++quarter) {
    const vec2 corner = uv + (vec2(quarter % 2, quarter / 2) * 2 - 1.5) * texel;
    const vec4 weights = max(1 - abs(textureGather(noisy, corner, 1) - depth) / tolerance, 1e-4);
    sum += vec2(dot(textureGather(noisy, corner, 0), weights), dot(weights, vec4(1)));
  }
  result = vec2(pow(max(sum.x / sum.y, 1e-4), frame.occlusion_strength), depth);
}
