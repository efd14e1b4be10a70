// Shrinks an image by averaging 4×4 texels, and keeps only what is over the threshold.
#version 460

#include "bloom.glsl"

layout(set = 0, binding = 1) uniform sampler2D larger;

layout(push_constant) uniform Constants {
  vec2 texel;
  float threshold;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// Keeps a glint of one pixel from flashing as a large blob.
const float brightest = 12;

void main() {
  const vec3 color = four_taps(larger, uv, texel);
  const float peak = max(max(color.r, color.g), max(color.b, 1e-6));
  result = vec4(color * (clamp(peak - threshold, 0, brightest) / peak), 1);
}
