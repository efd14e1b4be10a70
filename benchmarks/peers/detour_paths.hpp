// Recast and Detour, as Debian's librecast-dev has them.
#pragma once

#include <memory>
#include <span>

#include "helio/core/math.hpp"

namespace helio::bench {

struct DetourAgent {
  float radius;
  float height;
  float max_slope;
  float step_height;
  float cell_size;
};

class DetourPaths {
 public:
  /// Null where the library is not installed. The level is one tile, which is Detour's best case.
  static std::unique_ptr<DetourPaths> bake(std::span<const Vec3> corners, const DetourAgent& agent);
  DetourPaths() = default;
  DetourPaths(const DetourPaths&) = delete;
  DetourPaths& operator=(const DetourPaths&) = delete;
  virtual ~DetourPaths() = default;

  /// Finds both ends on the mesh, the polygons between, and the corners. Negative if the goal
  /// cannot be reached.
  virtual float length_between(Vec3 from, Vec3 to) = 0;
  [[nodiscard]] virtual int polygons() const = 0;
};

}  // namespace helio::bench
