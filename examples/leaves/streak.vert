// Each streak is a line along the wind, which comes and goes once a second.
#version 460

#include "helio/render/shaders/frame.glsl"

layout(push_constant) uniform StreakBox {
  vec4 center;
  vec4 size;
  vec4 wind;
};

layout(location = 0) out float opacity;

void main() {
  // Multiples of these fill a cube evenly.
  const vec4 spread = fract((gl_VertexIndex / 2) * vec4(0.8566749, 0.7338919, 0.6287067, 0.5385973));
  const float head = gl_VertexIndex % 2;
  const float age = fract(frame.seconds + spread.w);
  const vec3 start = center.xyz + (spread.xyz - 0.5) * size.xyz;
  gl_Position = frame.view_projection * vec4(start + wind.xyz * (age + 0.8 * head), 1);
  opacity = head * sin(pi * age);
}
