// It mirrors `DebugLine` in scene/debug_lines.hpp.
#version 460

#include "frame.glsl"

struct Line {
  vec3 from;
  uint through;
  vec3 to;
  vec4 color;
};

layout(set = 0, binding = 1) readonly buffer Lines { Line lines[]; };

layout(location = 0) flat out vec4 color;

void main() {
  const Line line = lines[gl_VertexIndex / 2];
  gl_Position = frame.view_projection * vec4(gl_VertexIndex % 2 == 0 ? line.from : line.to, 1);
  // Towards the near plane, which still cuts it: all the way, or enough to lie on a surface.
  gl_Position.z = line.through != 0 ? mix(gl_Position.z, gl_Position.w, 0.999)
                                    : gl_Position.z * mix(1.002, 1.00002, frame.orthographic);
  color = vec4(min(line.color.rgb, brightest), 1) * min(line.color.a, 1);
}
