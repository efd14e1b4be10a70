// Burns a surface away. Its shadow follows, as the mask is the same.

uniform float gone = 0.3;  // From 0 to 1.
uniform vec3 ember = vec3(4, 1, 0);

void vertex(inout Vertex v) {
  v.custom.xyz = v.local_position;
}

void surface(inout Surface s) {
  const vec3 p = s.custom.xyz * 14;
  const float grain = 0.5 + dot(sin(p + 1.7 * sin(p.yzx)), cos(p.zxy * 0.8)) / 6;
  s.color.a = step(gone, grain);
  s.emissive = ember * (1 - smoothstep(0, 0.04, grain - gone));
}
