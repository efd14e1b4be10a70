// Unpacks a PackedVertex, as scene/vertex.cpp does.

// Nothing here is rounded, so meshes that share a point and a step leave no crack.
vec4 unpack_position(uvec2 bits, vec4 grid) {
  const uvec3 cell = uvec3(bits.x, bits.x >> 21 | bits.y << 11, bits.y >> 10) & 0x1fffffu;
  return vec4(grid.xyz + vec3(cell) * grid.w, 1);
}

// A point of whole numbers on an octahedron, whose lower half is folded out to fill a square.
vec3 unpack_normal(uint bits) {
  const float radius = 2047;
  const vec2 point = vec2(bits & 0xfffu, bits >> 12 & 0xfffu) - radius;
  const float height = radius - abs(point.x) - abs(point.y);
  const vec2 folded = (radius - abs(point.yx)) * mix(vec2(1), vec2(-1), lessThan(point, vec2(0)));
  return vec3(height < 0 ? folded : point, height);
}

// A turn about the normal, from where X goes when the nearer pole is tipped over to the normal.
vec4 unpack_tangent(uint bits, uvec2 position) {
  const vec3 normal = normalize(unpack_normal(bits));
  const float side = normal.z < 0 ? -1 : 1;
  const float lean = normal.x / (side + normal.z);
  const vec3 across = vec3(1, 0, 0) - side * vec3(normal.xy * lean, normal.x);
  const float turn = bitfieldExtract(int(bits), 24, 8) * radians(360.0 / 256);
  return vec4(across * cos(turn) + cross(normal, across) * sin(turn),
              position.y >> 31 != 0 ? -1 : 1);
}

vec4 unpack_color(vec4 roots) {
  return vec4(roots.rgb * roots.rgb, roots.a);
}
