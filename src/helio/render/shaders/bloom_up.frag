// Blends a level with the blur of all the smaller ones. The weights sum to 1, so the halo holds the
// same light at any number of levels.
#version 460

#include "bloom.glsl"

layout(set = 0, binding = 1) uniform sampler2D level;
layout(set = 0, binding = 2) uniform sampler2D smaller;

layout(push_constant) uniform Constants { vec2 texel; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

const float spread = 0.7;

void main() {
  const vec3 own = four_taps(level, uv, texel * 0.25);
  result = vec4(mix(own, four_taps(smaller, uv, texel * 0.5), spread), 1);
}
