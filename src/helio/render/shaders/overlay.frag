// The picture holds sRGB, so the UI is blended as paint programs and browsers blend it.
#version 460
#extension GL_EXT_nonuniform_qualifier : require

#include "overlay.glsl"
#include "srgb.glsl"
#include "textures.glsl"

layout(set = 0, binding = 1) readonly buffer Coverage { uint coverage[]; };

layout(location = 0) flat in uint number;
layout(location = 0) out vec4 result;

vec4 premultiplied(vec4 color) {
  color = clamp(color, 0, 1);
  return vec4(encode_srgb(color.rgb), 1) * color.a;
}

// From the edge of a box with round corners, whose centre is the origin. Negative inside.
float distance_from(vec2 point, vec2 half_size, float radius) {
  radius = clamp(radius, 0, min(half_size.x, half_size.y));
  const vec2 beyond = abs(point) - half_size + radius;
  return length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - radius;
}

void main() {
  const Quad quad = quads[number];
  const vec2 size = quad.area.zw - quad.area.xy;
  const vec2 at = gl_FragCoord.xy - quad.area.xy;
  if (quad.kind == kind_glyph) {
    const uint byte = quad.source + uint(at.y) * uint(size.x) + uint(at.x);
    result = premultiplied(quad.color) * unpackUnorm4x8(coverage[byte / 4])[byte % 4];
  } else if (quad.kind == kind_image) {
    const vec2 step = (quad.texels.zw - quad.texels.xy) / size;
    result = premultiplied(quad.color * textureGrad(TABLE_TEXTURE(quad.source, filtering),
                                                    quad.texels.xy + at * step, vec2(step.x, 0),
                                                    vec2(0, step.y)));
  } else {
    const float edge = distance_from(at - size / 2, size / 2 - quad.blur / 2, quad.radius);
    const float inside =
        quad.blur > 0 ? smoothstep(0, 1, 0.5 - edge / quad.blur) : clamp(0.5 - edge, 0, 1);
    const float rim = quad.border > 0 ? clamp(0.5 + edge + quad.border, 0, 1) : 0;
    const vec4 border = premultiplied(quad.border_color) * rim;
    result = (border + premultiplied(quad.color) * (1 - border.a)) * inside;
  }
}
