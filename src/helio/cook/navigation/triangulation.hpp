// The open floors of a tile as triangles, with corners on the grid of cells.
//
// It starts exact, with a strip for each run of cells, and is then only changed by steps that keep
// every triangle the right way round, in whole numbers. So no simplifying can cut a narrow way,
// join two that are apart, or tangle a floor with the one above it.
#pragma once

#include "helio/cook/navigation/floors.hpp"

namespace helio::cooking {

/// The three edges of triangle `t` are `3t`, `3t + 1` and `3t + 2`.
using EdgeIndex = std::int32_t;
inline constexpr EdgeIndex no_edge = -1;

struct HalfEdge {
  /// Where it starts: the corner of this floor that has the least X and Z. None once it is removed.
  FloorIndex from = no_floor;
  EdgeIndex twin = no_edge;  ///< None on the outline.
  std::int32_t label = -1;   ///< On the outline, it stays with the edge when that is moved.
};

constexpr EdgeIndex next_edge(EdgeIndex edge) {
  return edge % 3 == 2 ? edge - 2 : edge + 1;
}

constexpr EdgeIndex previous_edge(EdgeIndex edge) {
  return edge % 3 == 0 ? edge + 2 : edge - 1;
}

/// Twice the area, which is positive if `c` is to the left of the way from `a` to `b`.
constexpr std::int64_t turn_of(glm::ivec2 a, glm::ivec2 b, glm::ivec2 c) {
  return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

/// The side of a tile that both points lie on, or `seam::wall`.
Seam side_under(glm::ivec2 one, glm::ivec2 other, std::int32_t tile_side);

class Triangulation {
 public:
  Triangulation(const Floors& floors, std::int32_t tile_side);

  [[nodiscard]] glm::ivec2 start_of(EdgeIndex edge) const { return floors_[edges[edge].from].cell; }
  [[nodiscard]] EdgeIndex size() const { return static_cast<EdgeIndex>(edges.size()); }
  /// The edge of the outline that follows this one.
  [[nodiscard]] EdgeIndex next_on_outline(EdgeIndex edge) const;
  /// Gives an edge of the outline the next label, counting from 0.
  void label(EdgeIndex edge);
  [[nodiscard]] EdgeIndex labelled(std::int32_t label) const { return by_label_[label]; }

  /// Takes out the corner at which this labelled edge of the outline ends, if the triangles round
  /// it allow. The label then names the edge that takes the place of both.
  bool remove_corner(std::int32_t label);
  /// Flips edges until the triangles are as plump as their corners allow.
  void make_delaunay();

  std::vector<HalfEdge> edges;

 private:
  void add_strip(FloorIndex first, FloorIndex end, const std::vector<bool>& is_corner);
  void find_twins();
  bool collapse(EdgeIndex edge);
  /// Makes it the other diagonal of its two triangles, if those are convex together.
  bool flip(EdgeIndex edge);
  /// Puts `edge` at `place`, and tells its twin or its label.
  void put(EdgeIndex place, HalfEdge edge);

  const Floors& floors_;
  std::vector<EdgeIndex> by_label_;
};

}  // namespace helio::cooking
