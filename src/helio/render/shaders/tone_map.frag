// From the scene's light to the display's pixels.
#version 460

#include "frame.glsl"
#include "srgb.glsl"

// A texture takes the light as it is, for the view that shows it to tone-map.
layout(constant_id = 0) const bool for_display = true;

layout(set = 0, binding = 1) uniform sampler2D scene;
layout(set = 0, binding = 2) uniform sampler2D halo;

layout(push_constant) uniform Constants {
  float bloom;  // At 0.5, the halo holds all the light that is over white.
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

// Khronos PBR Neutral. Below the shoulder a lit surface shows its base colour as it was authored;
// above, light is compressed without a change of hue, and pales towards white.
vec3 tone_map(vec3 color) {
  const float reflectance = 0.04;
  const float shoulder = 0.8 - reflectance;
  const float paling = 0.15;

  const float darkest = min(min(color.r, color.g), min(color.b, 2 * reflectance));
  color -= darkest - darkest * darkest / (4 * reflectance);
  const float peak = max(max(color.r, color.g), max(color.b, shoulder));
  const float new_peak = 1 - (1 - shoulder) * (1 - shoulder) / (peak + 1 - 2 * shoulder);
  return mix(vec3(new_peak), color * (new_peak / peak), 1 / (paling * (peak - new_peak) + 1));
}

// Black for none; then blue, green, yellow, red, and white for eight or more.
vec3 heat(float layers) {
  return vec3(clamp(layers - 2, 0, 1), clamp(min(layers - 1, 4 - layers), 0, 1),
              clamp(min(layers, 2 - layers), 0, 1)) + clamp(layers / 4 - 1, 0, 1) * vec3(0, 1, 1);
}

void main() {
  vec3 color = textureLod(scene, uv, 0).rgb;
  if (bloom > 0) {
    color += 2 * bloom * textureLod(halo, uv, 0).rgb;
  }
  if (frame.show == show_overdraw) {
    color = heat(color.r);
  } else if (frame.show == show_lit && for_display) {
    // Less than half a step of noise, from the R2 sequence, breaks up the bands in a smooth sky.
    const float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    color = encode_srgb(max(tone_map(color), 0)) + noise * (0.9 / 255);
  }
  result = vec4(color, 1);
}
