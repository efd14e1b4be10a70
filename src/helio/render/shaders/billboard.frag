// A particle or a sprite.
#version 460
#extension GL_EXT_nonuniform_qualifier : require

#define VARYING in
#include "billboard.glsl"

layout(push_constant) uniform Look { Sheet sheet; };

layout(set = 0, binding = 2) uniform sampler2D scene_depths;

layout(location = 0) out vec4 result;

void main() {
  vec4 shape = vec4(1, 1, 1, squared(max(1 - dot(billboard.corner, billboard.corner), 0)));
  if (sheet.has_image != 0) {
    // Half a texel inside its frame, the filter takes nothing from the next.
    const vec2 grid = vec2(sheet.grid);
    const vec2 texels = textureSize(TABLE_TEXTURE(sheet.image.x, sheet.image.y), 0) / grid;
    const vec2 reach = max(1 - 1 / texels, 0);
    const vec2 inside = clamp(billboard.corner, -reach, reach) * 0.5 + 0.5;
    shape = texture(TABLE_TEXTURE(sheet.image.x, sheet.image.y), (billboard.cell + inside) / grid);
  }
  // It fades where it is about to cut into something.
  const float room = texelFetch(scene_depths, ivec2(gl_FragCoord.xy), 0).r - billboard.placing.x;
  result =
      billboard.color * vec4(shape.rgb, 1) * (shape.a * clamp(room / billboard.placing.y, 0, 1));
}
