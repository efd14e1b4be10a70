// A user's post-process pass.
#version 460
#extension GL_EXT_nonuniform_qualifier : require

#include "user.glsl"

#include "frame.glsl"
#include "parameters.glsl"

layout(set = 0, binding = 1) uniform sampler2D scene_colors;
layout(set = 0, binding = 3) uniform sampler2D scene_depths;

#define HAS_SCENE true
#include "api_bodies.glsl"

layout(location = 0) in vec2 screen_uv;
layout(location = 0) out vec4 result;

vec4 parameter(uint index) {
  return parameters[0][index];
}

void main() {
  vec3 color = vec3(0);
  paint_pixel(screen_uv, color);
  result = vec4(clamp(color * frame.exposure, 0, brightest), 1);
}
