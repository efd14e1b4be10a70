#include "helio/cook/navigation/bake_tile.hpp"

#include "helio/cook/navigation/straighten.hpp"
#include "helio/nav/flat.hpp"

namespace helio::cooking {
namespace {

/// In cells, between the heights that a polygon keeps.
constexpr std::int32_t height_spacing = 4;

/// Joins triangles across their longest edges first, wherever that leaves a convex polygon. Gives
/// each polygon's edges, in order.
std::vector<std::vector<EdgeIndex>> merge_triangles(const Triangulation& mesh) {
  std::vector<EdgeIndex> next(mesh.size());
  std::vector<EdgeIndex> previous(mesh.size());
  std::vector<bool> done(mesh.size());
  std::vector<EdgeIndex> inner;
  for (EdgeIndex edge = 0; edge < mesh.size(); ++edge) {
    next[edge] = next_edge(edge);
    previous[edge] = previous_edge(edge);
    done[edge] = mesh.edges[edge].from == no_floor;
    if (mesh.edges[edge].twin > edge) {
      inner.push_back(edge);
    }
  }
  std::ranges::stable_sort(inner, std::greater(), [&](EdgeIndex edge) {
    return flat::squared(mesh.start_of(edge) - mesh.start_of(next_edge(edge)));
  });
  const auto stays_convex = [&](EdgeIndex edge, EdgeIndex twin) {
    return turn_of(mesh.start_of(previous[edge]), mesh.start_of(edge),
                   mesh.start_of(next[next[twin]])) >= 0;
  };
  for (const EdgeIndex edge : inner) {
    const EdgeIndex twin = mesh.edges[edge].twin;
    if (stays_convex(edge, twin) && stays_convex(twin, edge)) {
      for (const auto& [one, other] : {std::pair(edge, twin), std::pair(twin, edge)}) {
        next[previous[one]] = next[other];
        previous[next[other]] = previous[one];
        done[one] = true;
      }
    }
  }
  std::vector<std::vector<EdgeIndex>> polygons;
  for (EdgeIndex first = 0; first < mesh.size(); ++first) {
    if (!done[first]) {
      polygons.emplace_back();
    }
    for (EdgeIndex edge = first; !done[edge]; edge = next[edge]) {
      done[edge] = true;
      polygons.back().push_back(edge);
    }
  }
  return polygons;
}

class TileWriter {
 public:
  TileWriter(const TilePlan& plan, const Floors& floors, const Triangulation& mesh)
      : tile{plan.place}, rules_(plan.rules), floors_(floors), mesh_(mesh) {}

  void add_polygon(std::span<const EdgeIndex> edges) {
    const HeightGrid ground = sample_ground(edges);
    std::vector<NavCorner> corners;
    for (const EdgeIndex edge : edges) {
      const EdgeIndex twin = mesh_.edges[edge].twin;
      const Vec2 at = in_world(mesh_.start_of(edge));
      corners.emplace_back(
          flat::at_height(at, floors_[mesh_.edges[edge].from].middle),
          twin != no_edge
              ? seam::first_inner + std::min(edge, twin)
              : side_under(mesh_.start_of(edge), mesh_.start_of(next_edge(edge)), rules_.side));
    }
    tile.polygons.emplace_back(append_slice(tile.corners, corners), ground);
  }

  NavTile tile;

 private:
  [[nodiscard]] Vec2 in_world(glm::ivec2 cell) const {
    return Vec2(glm::ivec2(tile.place.x, tile.place.z) * rules_.side + cell) * rules_.cell;
  }

  /// The point of the polygon that is nearest to a cell's corner.
  [[nodiscard]] Vec2 nearest_in(std::span<const EdgeIndex> edges, glm::ivec2 cell) const {
    Vec2 nearest(cell);
    float least = INFINITY;
    for (const EdgeIndex edge : edges) {
      const glm::ivec2 from = mesh_.start_of(edge);
      const glm::ivec2 to = mesh_.start_of(next_edge(edge));
      const Vec2 on_edge = flat::nearest_on_segment(from, to, cell);
      if (turn_of(from, to, cell) < 0 && flat::squared(on_edge - Vec2(cell)) < least) {
        least = flat::squared(on_edge - Vec2(cell));
        nearest = on_edge;
      }
    }
    return nearest;
  }

  /// It walks over the floors within the polygon, and so never strays to a floor above or below.
  HeightGrid sample_ground(std::span<const EdgeIndex> edges) {
    glm::ivec2 low(rules_.side);
    glm::ivec2 high(0);
    for (const EdgeIndex edge : edges) {
      low = glm::min(low, mesh_.start_of(edge));
      high = glm::max(high, mesh_.start_of(edge));
    }
    const glm::ivec2 count = (high - low + height_spacing - 1) / height_spacing + 1;
    std::vector<float> heights(static_cast<std::size_t>(count.x) * count.y);
    FloorIndex floor = mesh_.edges[edges.front()].from;
    for (std::int32_t row = 0; row < count.y; ++row) {
      for (std::int32_t column = 0; column < count.x; ++column) {
        const glm::ivec2 cell = low + glm::ivec2(column, row) * height_spacing;
        const Vec2 inside = nearest_in(edges, cell);
        floor = walk_straight_to(floor, inside);
        // A little way out, so that a slope goes on to the polygon's edge.
        const Vec2 out = inside + flat::at_most(Vec2(cell) - inside, height_spacing);
        heights[row * count.x + column] = floors_[floors_.walk(floor, glm::round(out))].middle;
      }
    }
    const auto [lowest, highest] = std::ranges::minmax(heights);
    if (highest - lowest < 0.01F) {
      return {.heights = append_slice(tile.heights, std::array{highest})};
    }
    return {in_world(low) + rules_.cell / 2, height_spacing * rules_.cell,
            static_cast<std::uint32_t>(count.x), append_slice(tile.heights, heights)};
  }

  [[nodiscard]] FloorIndex walk_straight_to(FloorIndex floor, Vec2 to) const {
    const Vec2 from(floors_[floor].cell);
    const int steps = static_cast<int>(glm::distance(from, to)) + 1;
    for (int step = 1; step <= steps; ++step) {
      floor = floors_.walk(
          floor,
          glm::round(glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps))));
    }
    return floor;
  }

  const BakeRules& rules_;
  const Floors& floors_;
  const Triangulation& mesh_;
};

}  // namespace

NavTile bake_tile(const TilePlan& plan) {
  const Floors floors(plan);
  Triangulation mesh(floors, plan.rules.side);
  straighten_outline(mesh, plan.rules.side);
  mesh.make_delaunay();
  TileWriter writer(plan, floors, mesh);
  for (const std::vector<EdgeIndex>& edges : merge_triangles(mesh)) {
    writer.add_polygon(edges);
  }
  return std::move(writer.tile);
}

}  // namespace helio::cooking
