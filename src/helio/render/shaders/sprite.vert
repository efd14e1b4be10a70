// Six vertices make a rectangle that faces the eye.
#version 460
#extension GL_EXT_nonuniform_qualifier : require

#define VARYING out
#include "billboard.glsl"

// It mirrors `SpriteLook` in detail/shader_data.hpp.
layout(push_constant) uniform Look {
  Sheet sheet;
  vec4 color;
  vec3 position;
  float angle;
  vec2 size;
} look;

void main() {
  billboard.corner = corner_of(gl_VertexIndex);
  const vec2 across = vec2(cos(look.angle), -sin(look.angle));
  const vec2 offset = mat2(across, vec2(-across.y, across.x)) * (billboard.corner * look.size / 2);
  const vec3 point = look.position + mat2x3(normalize(frame.right), normalize(frame.down)) * offset;
  const float zoom = foreground_zoom(look.sheet.lens);
  gl_Position = zoom != 0 ? project_foreground(point, zoom) : frame.view_projection * vec4(point, 1);

  billboard.cell = cell_of(look.sheet.frame, look.sheet.grid);
  billboard.color = light_of(look.color, look.sheet.cover, look.position);
  billboard.placing = vec2(-1, 1);  // Well before any surface, so only the depth test cuts it.
}
