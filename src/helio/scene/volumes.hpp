// What a spatial query can ask about, each against an axis-aligned box. Touching counts.
//
// The sums are in double, so no finite float overflows them. Each is monotonic even as it rounds:
// a box that holds another is never further away, or missed where the other is not. That is why a
// `Bvh` gives exactly what testing every box would.
#pragma once

#include <array>
#include <limits>

#include "helio/core/math.hpp"

namespace helio {

inline constexpr double out_of_reach = std::numeric_limits<double>::infinity();

/// The smallest box around `local` as it is placed.
Box transformed(const Box& local, const Affine& placement);

inline Box enclosing(const Box& one, const Box& other) {
  return {glm::min(one.min, other.min), glm::max(one.max, other.max)};
}

inline bool touches(const Box& one, const Box& other) {
  return one.min.x <= other.max.x && other.min.x <= one.max.x && one.min.y <= other.max.y &&
         other.min.y <= one.max.y && one.min.z <= other.max.z && other.min.z <= one.max.z;
}

/// Zero inside it.
inline double distance_to(const Box& box, Vec3 point) {
  return glm::length(glm::dvec3(glm::clamp(point, box.min, box.max)) - glm::dvec3(point));
}

struct Sphere {
  Vec3 center{0};
  float radius = 0;
};

inline bool touches(const Sphere& sphere, const Box& box) {
  return distance_to(box, sphere.center) <= sphere.radius;
}

/// From one point to another, which may be the same.
class Ray {
 public:
  Ray(Vec3 from, Vec3 to) : from_(from), way_(glm::dvec3(to) - from_), length_(glm::length(way_)) {}

  /// How far it goes before it enters: zero if it starts inside, `out_of_reach` if it never does.
  [[nodiscard]] double distance_to(const Box& box) const;
  [[nodiscard]] Vec3 point_at(double distance) const {
    return distance == 0 ? from_ : from_ + way_ * (distance / length_);
  }

 private:
  glm::dvec3 from_;
  glm::dvec3 way_;
  double length_;
};

/// What a camera sees.
class Frustum {
 public:
  struct Lens {
    float fov = 1;     ///< Vertical, in radians.
    float aspect = 1;  ///< Width over height.
    float near = 0.1F;
    float far = 1000;
    float height = 0;  ///< Above 0, it is orthographic and this high, and has no `fov`.
  };

  /// Unturned, it looks down -Z.
  Frustum(Vec3 position, Quat rotation, const Lens& lens);

  /// Exact: unlike a test of the six planes alone, it refuses a large box beside a corner.
  friend bool touches(const Frustum& frustum, const Box& box);

 private:
  /// What the frustum covers along a direction.
  struct Shadow {
    glm::dvec3 axis;
    double low;
    double high;
  };

  /// Two convex shapes are apart if their shadows are along the normal of a face of either (5 and
  /// 3), or along what is square to an edge of each (6 × 3).
  std::array<Shadow, 26> shadows_;
};

}  // namespace helio
