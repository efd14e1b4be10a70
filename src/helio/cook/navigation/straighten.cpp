#include "helio/cook/navigation/straighten.hpp"

namespace helio::cooking {
namespace {

// In cells: how far an edge may move towards a wall, and away from one. The first must be under 1,
// or an edge could cross a closed cell to the tile's side.
constexpr float most_gained = 0.65F;
constexpr float most_lost = 1.25F;

/// Numbered by the label of the edge that starts at it.
struct OutlineCorner {
  glm::ivec2 at;
  std::int32_t first_next;  ///< Before any was removed.
  std::int32_t next = first_next;
  bool removed = false;
};

std::vector<OutlineCorner> trace_outline(Triangulation& mesh) {
  std::vector<OutlineCorner> corners;
  for (EdgeIndex start = 0; start < mesh.size(); ++start) {
    const auto first = static_cast<std::int32_t>(corners.size());
    for (EdgeIndex edge = start; mesh.edges[edge].twin == no_edge && mesh.edges[edge].label < 0;) {
      mesh.label(edge);
      const glm::ivec2 at = mesh.start_of(edge);
      edge = mesh.next_on_outline(edge);
      corners.push_back(
          {at, edge == start ? first : static_cast<std::int32_t>(corners.size()) + 1});
    }
  }
  return corners;
}

/// As a share of what is allowed, if one edge took the place of all between two corners.
float straying(std::span<const OutlineCorner> corners, std::int32_t from, std::int32_t to) {
  const Vec2 way(corners[to].at - corners[from].at);
  const float length = glm::length(way);
  float worst = length > 0 ? 0 : INFINITY;
  for (std::int32_t index = corners[from].first_next; index != to && worst <= 1;
       index = corners[index].first_next) {
    const float inside =
        static_cast<float>(turn_of(corners[from].at, corners[to].at, corners[index].at)) / length;
    const float along = glm::dot(Vec2(corners[index].at - corners[from].at), way) / length;
    worst = std::max({worst, inside / most_gained, -inside / most_lost, -along, along - length});
  }
  return worst;
}

}  // namespace

void straighten_outline(Triangulation& mesh, std::int32_t tile_side) {
  std::vector<OutlineCorner> corners = trace_outline(mesh);
  const auto remove_next = [&](std::int32_t from, float allowed) {
    OutlineCorner& middle = corners[corners[from].next];
    if (side_under(corners[from].at, middle.at, tile_side) !=
            side_under(middle.at, corners[middle.next].at, tile_side) ||
        straying(corners, from, middle.next) > allowed || !mesh.remove_corner(from)) {
      return false;
    }
    middle.removed = true;
    corners[from].next = middle.next;
    return true;
  };
  // The least harmful go first, so that those which stay are the real corners.
  for (const float allowed : {0.0F, 0.6F, 0.82F, 1.0F, 1.0F}) {
    for (std::int32_t from = 0; from < std::ssize(corners); ++from) {
      while (!corners[from].removed && remove_next(from, allowed)) {
      }
    }
  }
}

}  // namespace helio::cooking
