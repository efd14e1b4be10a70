#version 460

#include "overlay.glsl"

layout(location = 0) flat out uint number;

void main() {
  number = gl_InstanceIndex;
  const Quad quad = quads[number];
  const vec2 corner = mix(floor(quad.area.xy), ceil(quad.area.zw),
                          bvec2(gl_VertexIndex & 1, gl_VertexIndex & 2));
  gl_Position = vec4(2 * clamp(corner, quad.clip.xy, quad.clip.zw) / picture_size - 1, 0, 1);
}
