#include "helio/core/math.hpp"

#include <bit>
#include <cmath>

#include "helio/core/affine_formulas.hpp"
#include "helio/core/portable_math.hpp"

namespace helio {
namespace {

constexpr float tiny = 1e-20F;

Mat3 linear_part(const Affine& transform) {
  return {transform.column(0), transform.column(1), transform.column(2)};
}

Affine from_parts(const Mat3& linear, Vec3 position) {
  Affine result;
  for (int row = 0; row < 3; ++row) {
    result.rows[row] = {linear[0][row], linear[1][row], linear[2][row], position[row]};
  }
  return result;
}

/// The part of `hint` that is square to the unit vector `axis`, or any such vector if there is
/// none.
Vec3 square_to(Vec3 axis, Vec3 hint) {
  Vec3 rest = hint - axis * glm::dot(hint, axis);
  if (glm::dot(rest, rest) <= 1e-10F * glm::dot(hint, hint) + tiny) {
    rest = glm::cross(axis, std::abs(axis.x) < 0.9F ? Vec3(1, 0, 0) : Vec3(0, 1, 0));
  }
  return glm::normalize(rest);
}

}  // namespace

Affine operator*(const Affine& parent, const Affine& child) {
  Affine product;
  for (std::size_t index = 0; index < 3; ++index) {
    const Vec4 row = parent.rows[index];
    for (int column = 0; column < 4; ++column) {
      product.rows[index][column] =
          formulas::multiply(row.x, row.y, row.z,
                             {child.rows[0][column], child.rows[1][column], child.rows[2][column]},
                             column == 3 ? row.w : 0, formulas::scalar_fma);
    }
  }
  return product;
}

bool has_inverse(const Affine& transform) {
  return std::abs(transform.determinant()) >= tiny;
}

Affine inverse(const Affine& transform) {
  if (!has_inverse(transform)) {
    return {};
  }
  const Mat3 linear = glm::inverse(linear_part(transform));
  return from_parts(linear, -(linear * transform.position()));
}

Affine to_affine(const Pose& pose) {
  return std::bit_cast<Affine>(
      formulas::compose(std::bit_cast<formulas::PoseOf<float>>(pose), formulas::scalar_fma));
}

Affine to_affine(const Mat4& matrix) {
  return from_parts(Mat3(matrix), Vec3(matrix[3]));
}

Mat4 to_mat4(const Affine& transform) {
  return glm::transpose(
      Mat4(transform.rows[0], transform.rows[1], transform.rows[2], Vec4(0, 0, 0, 1)));
}

Pose to_pose(const Affine& transform) {
  const Mat3 linear = linear_part(transform);
  Vec3 scale(glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2]));
  if (transform.determinant() < 0) {
    scale.x = -scale.x;
  }
  const Vec3 x = std::abs(scale.x) > tiny ? linear[0] / scale.x : Vec3(1, 0, 0);
  const Vec3 y = square_to(x, linear[1]);
  const Quat rotation = glm::normalize(glm::quat_cast(Mat3(x, y, glm::cross(x, y))));
  return {transform.position(), rotation, scale};
}

Affine interpolate(const Affine& from, const Affine& to, float fraction) {
  if (fraction >= 1 || from == to) {
    return to;
  }
  const Quat from_rotation = to_pose(from).rotation;
  const Quat to_rotation = to_pose(to).rotation;
  const Mat3 from_stretch = glm::transpose(glm::mat3_cast(from_rotation)) * linear_part(from);
  const Mat3 to_stretch = glm::transpose(glm::mat3_cast(to_rotation)) * linear_part(to);
  const Mat3 stretch = from_stretch + (to_stretch - from_stretch) * fraction;
  return from_parts(glm::mat3_cast(slerp(from_rotation, to_rotation, fraction)) * stretch,
                    from.position() + (to.position() - from.position()) * fraction);
}

Quat axis_angle(Vec3 axis, float angle) {
  const double half = angle / 2.0;
  return {static_cast<float>(portable::cos(half)), axis * static_cast<float>(portable::sin(half))};
}

Quat yaw_pitch_roll(float yaw, float pitch, float roll) {
  return axis_angle({0, 1, 0}, yaw) * axis_angle({1, 0, 0}, pitch) * axis_angle({0, 0, 1}, roll);
}

Quat look_rotation(Vec3 forward, Vec3 up) {
  if (glm::dot(forward, forward) < tiny) {
    return quat_xyzw(0, 0, 0, 1);
  }
  const Vec3 z = -glm::normalize(forward);
  const Vec3 y = square_to(z, up);
  return glm::normalize(glm::quat_cast(Mat3(glm::cross(y, z), y, z)));
}

Quat slerp(Quat from, Quat to, float fraction) {
  float cosine = glm::dot(from, to);
  if (cosine < 0) {
    to = -to;
    cosine = -cosine;
  }
  double from_weight = 1.0 - fraction;
  double to_weight = fraction;
  if (cosine < 0.9999F) {  // Closer than this, a straight line is as good as the arc.
    const double angle = portable::acos(cosine);
    from_weight = portable::sin(from_weight * angle);
    to_weight = portable::sin(to_weight * angle);
  }
  return glm::normalize(from * static_cast<float>(from_weight) +
                        to * static_cast<float>(to_weight));
}

}  // namespace helio
