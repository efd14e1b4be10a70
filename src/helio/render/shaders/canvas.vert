#version 460

// It mirrors `Canvas::Corner` in display.hpp.
struct Corner {
  float x;
  float y;
  float u;
  float v;
  uint color;
};

layout(set = 0, binding = 0) readonly buffer Corners { Corner corners[]; };
layout(set = 0, binding = 1) readonly buffer Indices { uint indices[]; };

layout(push_constant) uniform Constants { vec2 picture_size; };

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main() {
  const Corner corner = corners[indices[gl_VertexIndex]];
  uv = vec2(corner.u, corner.v);
  color = unpackUnorm4x8(corner.color);
  gl_Position = vec4(2 * vec2(corner.x, corner.y) / picture_size - 1, 0, 1);
}
