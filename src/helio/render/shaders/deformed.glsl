// A vertex that has been morphed and skinned in this frame. It mirrors detail/shader_data.hpp.

struct Deformed {
  float x, y, z;
  uint normal;
  uint tangent;  // Its lowest bit is 1 if `w` is negative.
};

// A point of an octahedron, whose lower half is folded out to fill a square.
vec2 fold(vec2 point) {
  return (1 - abs(point.yx)) * mix(vec2(1), vec2(-1), lessThan(point, vec2(0)));
}

uint pack_direction(vec3 direction) {
  const vec2 upper = direction.xy / max(dot(abs(direction), vec3(1)), 1e-30);
  return packSnorm2x16(direction.z < 0 ? fold(upper) : upper);
}

vec3 unpack_direction(uint bits) {
  const vec2 point = unpackSnorm2x16(bits);
  const float height = 1 - abs(point.x) - abs(point.y);
  return normalize(vec3(height < 0 ? fold(point) : point, height));
}
