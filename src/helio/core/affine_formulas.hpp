// The arithmetic of `Affine`, written once for any number type. With `float` it is one transform;
// with a SIMD vector it is one per lane, and gives the very same bits. Multiply-adds are fused
// where that is written, which IEEE 754 fixes, and nowhere else.
#pragma once

#include <array>
#include <cmath>

namespace helio::formulas {

/// Position x, y, z; rotation x, y, z, w; scale x, y, z: the layout of `Pose`.
template <class Number>
using PoseOf = std::array<Number, 10>;

/// Three rows of four: the layout of `Affine`.
template <class Number>
using AffineOf = std::array<Number, 12>;

inline constexpr auto scalar_fma = [](float a, float b, float c) { return std::fma(a, b, c); };

/// `fma(a, b, c)` is `a * b + c`, rounded once.
template <class Number>
[[gnu::always_inline]] inline AffineOf<Number> compose(const PoseOf<Number>& pose, auto fma) {
  const auto& [px, py, pz, x, y, z, w, sx, sy, sz] = pose;
  const Number one = Number() + 1.0F;
  const Number x2 = x + x;
  const Number y2 = y + y;
  const Number z2 = z + z;
  const Number wx = w * x2;
  const Number wy = w * y2;
  const Number wz = w * z2;
  const Number less_yy = fma(-y, y2, one);
  const Number less_zz = fma(-z, z2, one);
  // clang-format off
  return {fma(-y, y2, less_zz) * sx, fma(x, y2, -wz) * sy,      fma(x, z2, wy) * sz,       px,
          fma(x, y2, wz) * sx,       fma(-x, x2, less_zz) * sy, fma(y, z2, -wx) * sz,      py,
          fma(x, z2, -wy) * sx,      fma(y, z2, wx) * sy,       fma(-x, x2, less_yy) * sz, pz};
  // clang-format on
}

/// Part of one row of a product. `x`, `y` and `z` are that row of the parent, `rows` are those of
/// the child, and `start` is the parent's translation in the last column, and zero elsewhere.
template <class Number>
[[gnu::always_inline]] inline Number multiply(Number x, Number y, Number z,
                                              const std::array<Number, 3>& rows, Number start,
                                              auto fma) {
  return fma(z, rows[2], fma(y, rows[1], fma(x, rows[0], start)));
}

}  // namespace helio::formulas
