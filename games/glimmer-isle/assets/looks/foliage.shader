// Plants bend in the wind from the foot up, and their leaves flutter and let the sun through.

#include "gusts.glsl"

uniform float height = 5;  // Of the model. There it sways the most.
uniform float sway = 0.16;
uniform float flutter = 0.04;

void vertex(inout Vertex v) {
  const float up = clamp(v.local_position.y / height, 0, 1);
  const vec3 shiver = sin(4.5 * seconds() + 2.1 * v.position.zxy + 1.3 * v.position.yzx);
  const float out_from_stem = min(length(v.local_position.xz), 1);
  v.position += vec3(0.87, 0, 0.5) * (sway * up * up * gust(v.origin.xz, seconds())) +
                shiver * (flutter * up * out_from_stem);
}

void surface(inout Surface s) {
  const float leafy = smoothstep(0.14, 0.2, s.color.g);
  s.emissive = s.color.rgb * sun_color() * (0.05 * leafy * max(-dot(s.normal, to_sun()), 0));
}
