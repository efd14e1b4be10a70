#include "helio/scene/volumes.hpp"

#include <algorithm>

#include "helio/core/portable_math.hpp"

namespace helio {

Box transformed(const Box& local, const Affine& placement) {
  Box placed{placement.position(), placement.position()};
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 one_end = placement.column(axis) * local.min[axis];
    const Vec3 other_end = placement.column(axis) * local.max[axis];
    placed.min += glm::min(one_end, other_end);
    placed.max += glm::max(one_end, other_end);
  }
  return placed;
}

double Ray::distance_to(const Box& box) const {
  double enters = 0;
  double leaves = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double to_min = box.min[axis] - from_[axis];
    const double to_max = box.max[axis] - from_[axis];
    if (way_[axis] != 0) {
      enters = std::max(enters, (way_[axis] > 0 ? to_min : to_max) / way_[axis]);
      leaves = std::min(leaves, (way_[axis] > 0 ? to_max : to_min) / way_[axis]);
    } else if (to_min > 0 || to_max < 0) {
      return out_of_reach;
    }
  }
  return enters <= leaves ? enters * length_ : out_of_reach;
}

Frustum::Frustum(Vec3 position, Quat rotation, const Lens& lens) {
  using glm::dvec3;
  const glm::dmat3 turn = glm::mat3_cast(glm::dquat(rotation));
  constexpr std::size_t sides = 4;
  const double slope = lens.height > 0 ? 0 : portable::tan(lens.fov / 2.0);
  std::array<dvec3, sides> starts{};
  // Four that run from those, in order around the eye, and two across the near and far faces.
  std::array<dvec3, sides + 2> edges = {{{}, {}, {}, {}, turn[0], turn[1]}};
  for (std::size_t side = 0; side < sides; ++side) {
    const glm::dvec2 corner(side % 3 == 0 ? -lens.aspect : lens.aspect, side < 2 ? -1 : 1);
    starts[side] = dvec3(position) + turn * dvec3(corner * (lens.height / 2.0), 0);
    edges[side] = turn * dvec3(corner * slope, -1);
  }

  auto* next = shadows_.begin();
  const auto cast_along = [&](dvec3 axis) {
    Shadow shadow{axis, out_of_reach, -out_of_reach};
    for (std::size_t side = 0; side < sides; ++side) {
      for (const double depth : {lens.near, lens.far}) {
        const double corner = glm::dot(axis, starts[side] + edges[side] * depth);
        shadow.low = std::min(shadow.low, corner);
        shadow.high = std::max(shadow.high, corner);
      }
    }
    *next++ = shadow;
  };
  // The faces go first, as they refuse nearly all that is refused.
  for (std::size_t side = 0; side < sides; ++side) {
    cast_along(glm::cross(edges[side], turn[static_cast<int>(side % 2)]));
  }
  cast_along(turn[2]);
  for (const dvec3 box_axis : {dvec3(1, 0, 0), dvec3(0, 1, 0), dvec3(0, 0, 1)}) {
    cast_along(box_axis);
    for (const dvec3 edge : edges) {
      cast_along(glm::cross(edge, box_axis));
    }
  }
}

bool touches(const Frustum& frustum, const Box& box) {
  return std::ranges::all_of(frustum.shadows_, [&](const Frustum::Shadow& shadow) {
    const glm::dvec3 one_end = shadow.axis * glm::dvec3(box.min);
    const glm::dvec3 other_end = shadow.axis * glm::dvec3(box.max);
    const glm::dvec3 low = glm::min(one_end, other_end);
    const glm::dvec3 high = glm::max(one_end, other_end);
    return low.x + low.y + low.z <= shadow.high && high.x + high.y + high.z >= shadow.low;
  });
}

}  // namespace helio
