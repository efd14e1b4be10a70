// The cook puts a user's shader in place of this file.

#include "api.glsl"

void move_vertex(inout Vertex it) {}
void paint_surface(inout Surface it) {}
void paint_pixel(vec2 uv, inout vec3 it) {}
