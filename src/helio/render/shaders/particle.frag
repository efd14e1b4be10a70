#version 460
#extension GL_EXT_nonuniform_qualifier : require

#include "frame.glsl"
#include "textures.glsl"

#define VARYING in
#include "particle_look.glsl"

layout(set = 0, binding = 2) uniform sampler2D scene_depths;

layout(location = 0) out vec4 result;

void main() {
  vec4 shape = vec4(1, 1, 1, squared(max(1 - dot(particle.corner, particle.corner), 0)));
  if (look.has_image != 0) {
    shape = texture(TABLE_TEXTURE(look.image.x, look.image.y), particle.corner * 0.5 + 0.5);
  }
  // It fades where it is about to cut into something.
  const float room = texelFetch(scene_depths, ivec2(gl_FragCoord.xy), 0).r - particle.placing.x;
  result = particle.color * vec4(shape.rgb, 1) * (shape.a * clamp(room / particle.placing.y, 0, 1));
}
