// Anti-aliasing from the finished image, after Lottes's FXAA: where brightness changes sharply, it
// finds the edge's direction and blurs along it.
#version 460

layout(set = 0, binding = 1) uniform sampler2D scene;

layout(push_constant) uniform Constants { vec2 texel; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

const float least_contrast = 0.04;
const float furthest_tap = 3;  // Pixels.

vec3 tap(vec2 offset) {
  return textureLod(scene, uv + offset * texel, 0).rgb;
}

// Roughly as it will be seen, from 0 to 1.
float brightness(vec3 color) {
  return sqrt(min(dot(color, vec3(0.3, 0.55, 0.15)), 1));
}

void main() {
  // Each corner tap is the mean of the pixel and three neighbours.
  const vec4 corners = vec4(brightness(tap(vec2(-0.5, -0.5))), brightness(tap(vec2(0.5, -0.5))),
                            brightness(tap(vec2(-0.5, 0.5))), brightness(tap(vec2(0.5, 0.5))));
  const vec2 gradient = vec2(dot(corners, vec4(-1, 1, -1, 1)), dot(corners, vec4(-1, -1, 1, 1)));
  vec3 color = texelFetch(scene, ivec2(gl_FragCoord.xy), 0).rgb;

  if (length(gradient) > 2 * least_contrast) {
    const vec2 along = normalize(vec2(-gradient.y, gradient.x));
    // The nearer an edge is to level or upright, the longer its steps, and the further to look.
    const vec2 reach = along * min(0.5 / max(min(abs(along.x), abs(along.y)), 1e-3), furthest_tap);
    const vec3 near = 0.5 * (tap(along * 0.5) + tap(along * -0.5));
    const vec3 wide = 0.5 * near + 0.25 * (tap(reach) + tap(-reach));
    // Outside the range of the corners, the far taps have left the edge.
    const vec4 excess = corners - brightness(wide);
    color = all(greaterThan(excess, vec4(0))) || all(lessThan(excess, vec4(0))) ? near : wide;
  }
  result = vec4(color, 1);
}
