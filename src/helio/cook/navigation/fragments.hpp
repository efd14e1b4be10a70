// The pieces of triangles that lie over each cell of a tile.
#pragma once

#include "helio/cook/navigation/tile_plan.hpp"

namespace helio::cooking {

/// What is left of a triangle when it is cut to a square.
struct Clipped {
  [[nodiscard]] std::span<const Vec3> all() const { return std::span(corners).first(count); }

  std::array<Vec3, 8> corners;
  std::size_t count = 0;
};

Clipped clip_to_cell(const BakeTriangle& triangle, glm::ivec2 cell);

struct Fragment {
  float bottom = 0;  ///< For a solid, of all of it that is over this cell.
  float top = 0;
  float middle = 0;  ///< Of the piece itself.
  std::uint32_t triangle = 0;
};

class Fragments {
 public:
  explicit Fragments(const TilePlan& plan);

  /// Lowest first. Columns are numbered along X and then Z, from `origin`.
  [[nodiscard]] std::span<const Fragment> in(std::size_t column) const {
    return std::span(fragments_).subspan(starts_[column], starts_[column + 1] - starts_[column]);
  }

  glm::ivec2 origin;
  std::int32_t width;  ///< Along each axis, with the padding.

 private:
  std::vector<Fragment> fragments_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace helio::cooking
