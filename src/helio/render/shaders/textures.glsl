// The texture table. A shader that includes this needs GL_EXT_nonuniform_qualifier.
#ifndef TEXTURES_GLSL
#define TEXTURES_GLSL

layout(set = 1, binding = 0) uniform texture2D table_textures[];
layout(set = 1, binding = 1) uniform sampler table_samplers[];

#define TABLE_TEXTURE(image, filtering) \
  nonuniformEXT(sampler2D(table_textures[image], table_samplers[filtering]))

#endif
