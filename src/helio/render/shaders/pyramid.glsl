// The depth pyramid is one buffer of levels, each with rows and no gaps. A texel of the first has the
// farthest z of 4×4 pixels, and each later level halves the one before, rounding up. It ends with the
// first that has no side over `pyramid_span`. detail/culling.cpp lays it out in the same way.

const uint pyramid_shift = 2;
const uint pyramid_span = 4;

struct PyramidLevel {
  uvec2 size;
  uint start;
};

PyramidLevel first_level() {
  return PyramidLevel((uvec2(frame.size) + (1 << pyramid_shift) - 1) >> pyramid_shift, 0);
}

PyramidLevel level_after(PyramidLevel level) {
  return PyramidLevel((level.size + 1) / 2, level.start + level.size.x * level.size.y);
}

uint pyramid_index(PyramidLevel level, uvec2 texel) {
  return level.start + texel.y * level.size.x + texel.x;
}
