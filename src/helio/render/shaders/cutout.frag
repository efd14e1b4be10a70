// For the depth of what has a mask.
#version 460
#extension GL_EXT_nonuniform_qualifier : require

#include "user.glsl"

#include "drawing.glsl"

#include "api_bodies.glsl"
#include "material.glsl"

void main() {
  if (is_cut_out(find_surface())) {
    discard;
  }
}
