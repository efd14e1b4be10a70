// A triangle in the plane z = 0 that covers x > 0 within sight.
#version 460

#include "helio/render/shaders/frame.glsl"

void main() {
  const vec2 corners[] = {vec2(0, -20), vec2(20, 0), vec2(0, 20)};
  gl_Position = frame.view_projection * vec4(corners[gl_VertexIndex], 0, 1);
}
