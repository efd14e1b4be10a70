// Colours and pictures hold sRGB, and are blended as they are.
#version 460
#extension GL_EXT_nonuniform_qualifier : require

#include "textures.glsl"

layout(push_constant) uniform Constants {
  vec2 picture_size;
  uint image;
  uint filtering;
};

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;
layout(location = 0) out vec4 result;

void main() {
  result = color * textureLod(sampler2D(table_textures[image], table_samplers[filtering]), uv, 0);
  result.rgb *= result.a;
}
