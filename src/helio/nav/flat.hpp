// Geometry on the ground plane, where a point is (x, z). The mesh's polygons go round so that their
// inside is on the left of each edge.
#pragma once

#include <algorithm>

#include "helio/core/math.hpp"

namespace helio::flat {

/// In metres. A point that is this near a line is on it.
inline constexpr float tolerance = 2e-3F;

inline Vec2 of(Vec3 point) {
  return {point.x, point.z};
}

inline Vec3 at_height(Vec2 point, float height) {
  return {point.x, height, point.y};
}

/// Positive if `other` points to the left of `way`.
inline float cross(Vec2 way, Vec2 other) {
  return way.x * other.y - way.y * other.x;
}

inline Vec2 left_of(Vec2 way) {
  return {-way.y, way.x};
}

inline float squared(Vec2 way) {
  return glm::dot(way, way);
}

inline float distance(Vec3 one, Vec3 other) {
  return glm::length(of(other - one));
}

/// Zero if it has next to no length.
inline Vec2 direction(Vec2 way) {
  const float length = glm::length(way);
  return length > 1e-6F ? way / length : Vec2(0);
}

inline Vec2 at_most(Vec2 way, float length) {
  return squared(way) > length * length ? direction(way) * length : way;
}

inline Vec2 nearest_on_segment(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 way = to - from;
  const float along = glm::dot(point - from, way) / std::max(squared(way), 1e-12F);
  return from + way * std::clamp(along, 0.0F, 1.0F);
}

/// Calls `visit(corner, next)` for each edge of a ring of corners, which must not be empty.
void each_edge(const auto& corners, auto&& visit) {
  const auto* before = &corners.back();
  for (const auto& corner : corners) {
    visit(*before, corner);
    before = &corner;
  }
}

}  // namespace helio::flat
