// The sky's light, blurred ahead of time, as square tiles in one row. It mirrors
// detail/environment.cpp.
//
// The first six are what mirrors of roughness 0, 0.2 … 1 show, and the next what a matte surface
// does. Each is an octahedron, unfolded. Its outermost texels lie on the very edge, so they are the
// same on both sides of a seam. The last tile has the GGX lobe's integrals, by n·v and roughness.

const uint roughest_tile = 5;
const uint matte_tile = 6;
const uint lobe_tile = 7;
const vec2 environment_size = vec2(608, 256);

// Its left edge, and its side.
vec2 tile_place(uint tile) {
  const uint side = max(256u >> tile, 32);
  return vec2(tile < 3 ? 512 - 2 * side : 352 + 32 * tile, side);
}

// Where a point of a tile, from 0 to 1, is in the whole.
vec2 tile_uv(uint tile, vec2 point) {
  const vec2 place = tile_place(tile);
  return (vec2(place.x, 0) + 0.5 + point * (place.y - 1)) / environment_size;
}

vec2 fold(vec2 point) {
  return (1 - abs(point.yx)) * mix(vec2(1), vec2(-1), lessThan(point, vec2(0)));
}

vec2 to_octahedron(vec3 direction) {
  const vec2 point = direction.xz / dot(abs(direction), vec3(1));
  return (direction.y < 0 ? fold(point) : point) * 0.5 + 0.5;
}

vec3 from_octahedron(vec2 unit) {
  const vec2 point = unit * 2 - 1;
  const float height = 1 - abs(point.x) - abs(point.y);
  return normalize(vec3(height < 0 ? fold(point) : point, height).xzy);
}
