// Where in a tile an agent can stand: for each cell its floors, how they join those beside them,
// and which are clear of walls and drops.
//
// Clearance is measured from a cell's centre to the triangles themselves, not to the cells that
// they fill. So a gap is open if it is a cell wider than the agent, and closed if it is narrower.
#pragma once

#include "helio/cook/navigation/fragments.hpp"

namespace helio::cooking {

using FloorIndex = std::int32_t;
inline constexpr FloorIndex no_floor = -1;

struct Floor {
  glm::ivec2 cell{0};  ///< From the tile's corner, so negative in the padding.
  float top = 0;       ///< The highest point in the cell.
  float middle = 0;    ///< About the height at its centre.
  float ceiling = INFINITY;
  float clearance = 0;  ///< In cells, up to what the rules ask.
  std::array<FloorIndex, 4> beside{no_floor, no_floor, no_floor, no_floor};  ///< By `Seam`.
  bool open = false;  ///< It is on the mesh, and so has all eight neighbours.
};

class Floors {
 public:
  explicit Floors(const TilePlan& plan);

  [[nodiscard]] const Floor& operator[](FloorIndex index) const { return floors_[index]; }
  /// They are in order of Z, X and height.
  [[nodiscard]] FloorIndex size() const { return static_cast<FloorIndex>(floors_.size()); }
  /// As near to a cell as steps along X, and then along Z, lead.
  [[nodiscard]] FloorIndex walk(FloorIndex from, glm::ivec2 cell) const;

 private:
  void find_floors(std::span<const Fragment> column, glm::ivec2 cell);
  void join_floors();
  /// Takes clearance from the floors near what stops the step from `edge` to that side.
  void measure_from(const Floor& edge, Seam side);
  /// A line across the cell, where the floor ends in a drop or at the foot of a slope.
  [[nodiscard]] Clipped end_of_ground(const Floor& edge, Seam side) const;
  /// `outline` is in the world's cells, and lies in `cell`.
  void keep_away_from(const Clipped& outline, glm::ivec2 cell, float level);
  void open_floors();
  [[nodiscard]] bool is_surrounded(FloorIndex index) const;
  /// None beyond the padding.
  [[nodiscard]] std::optional<std::size_t> column_at(glm::ivec2 cell) const;
  [[nodiscard]] std::span<Floor> floors_at(glm::ivec2 cell);

  const TilePlan& plan_;
  const BakeRules& rules_;
  Fragments fragments_;
  glm::ivec2 corner_;  ///< Of the tile, in the world's cells.
  std::vector<Floor> floors_;
  std::vector<std::size_t> starts_;  ///< Of each column's.
};

}  // namespace helio::cooking
