#include "helio/cook/navigation/triangulation.hpp"

#include <algorithm>
#include <map>

namespace helio::cooking {
namespace {

/// Whether `d` is inside the circle through the others, which turn left.
bool is_in_circle(glm::ivec2 a, glm::ivec2 b, glm::ivec2 c, glm::ivec2 d) {
  const auto squared = [&](glm::ivec2 point) {
    const glm::ivec2 way = point - d;
    return std::int64_t{way.x} * way.x + std::int64_t{way.y} * way.y;
  };
  return squared(a) * turn_of(d, b, c) + squared(b) * turn_of(d, c, a) +
             squared(c) * turn_of(d, a, b) >
         0;
}

}  // namespace

Seam side_under(glm::ivec2 one, glm::ivec2 other, std::int32_t tile_side) {
  for (Seam side = 0; side < seam::first_inner; ++side) {
    const int axis = side / 2;
    if (one[axis] == other[axis] && one[axis] == (side % 2) * tile_side) {
      return side;
    }
  }
  return seam::wall;
}

Triangulation::Triangulation(const Floors& floors, std::int32_t tile_side) : floors_(floors) {
  const auto belongs = [&](FloorIndex index) {
    const Floor& floor = floors[index];
    return floor.open && floor.cell == glm::clamp(floor.cell, 0, tile_side - 1);
  };
  // Each run's first floor, and the one after its last.
  std::vector<std::pair<FloorIndex, FloorIndex>> runs;
  std::vector<bool> is_corner(floors.size());
  for (FloorIndex first = 0; first < floors.size(); ++first) {
    if (!belongs(first) || belongs(floors[first].beside[seam::west])) {
      continue;
    }
    FloorIndex end = first;
    for (; belongs(end); end = floors[end].beside[seam::east]) {
    }
    runs.emplace_back(first, end);
    for (const FloorIndex corner : {first, end}) {
      is_corner[corner] = is_corner[floors[corner].beside[seam::south]] = true;
    }
  }
  for (const auto& [first, end] : runs) {
    add_strip(first, end, is_corner);
  }
  find_twins();
}

// Between the run's two long sides, on which lie the corners of the runs beside it too.
void Triangulation::add_strip(FloorIndex first, FloorIndex end,
                              const std::vector<bool>& is_corner) {
  FloorIndex north = first;
  FloorIndex south = floors_[first].beside[seam::south];
  for (FloorIndex floor = first; floor != end;) {
    floor = floors_[floor].beside[seam::east];
    if (is_corner[floor]) {
      edges.insert(edges.end(), {{north}, {floor}, {south}});
      north = floor;
    }
    if (const FloorIndex below = floors_[floor].beside[seam::south]; is_corner[below]) {
      edges.insert(edges.end(), {{north}, {below}, {south}});
      south = below;
    }
  }
}

void Triangulation::find_twins() {
  std::map<std::pair<FloorIndex, FloorIndex>, EdgeIndex> single;
  for (EdgeIndex edge = 0; edge < size(); ++edge) {
    const FloorIndex from = edges[edge].from;
    const FloorIndex to = edges[next_edge(edge)].from;
    if (const auto twin = single.extract({to, from})) {
      put(edge, {from, twin.mapped()});
    } else {
      single[{from, to}] = edge;
    }
  }
}

EdgeIndex Triangulation::next_on_outline(EdgeIndex edge) const {
  for (edge = next_edge(edge); edges[edge].twin != no_edge;) {
    edge = next_edge(edges[edge].twin);
  }
  return edge;
}

void Triangulation::label(EdgeIndex edge) {
  edges[edge].label = static_cast<std::int32_t>(by_label_.size());
  by_label_.push_back(edge);
}

void Triangulation::put(EdgeIndex place, HalfEdge edge) {
  edges[place] = edge;
  if (edge.twin != no_edge) {
    edges[edge.twin].twin = place;
  } else if (edge.label >= 0) {
    by_label_[edge.label] = place;
  }
}

bool Triangulation::remove_corner(std::int32_t label) {
  // Each flip takes one edge away from the corner, until few enough are left.
  while (!collapse(labelled(label))) {
    EdgeIndex spoke = next_edge(labelled(label));
    for (; !flip(spoke); spoke = next_edge(edges[spoke].twin)) {
      if (edges[spoke].twin == no_edge) {
        return false;
      }
    }
  }
  return true;
}

// The edge's end is moved to its start, which flattens its own triangle.
bool Triangulation::collapse(EdgeIndex edge) {
  const HalfEdge near = edges[previous_edge(edge)];
  const HalfEdge far = edges[next_edge(edge)];
  const HalfEdge gone = edges[edge];
  const auto each_spoke = [&](const auto& visit) {
    for (EdgeIndex twin = far.twin; twin != no_edge; twin = edges[next_edge(twin)].twin) {
      visit(next_edge(twin));
    }
  };
  bool folds = near.twin == no_edge && far.twin == no_edge;
  each_spoke([&](EdgeIndex spoke) {
    folds |=
        turn_of(start_of(edge), start_of(next_edge(spoke)), start_of(previous_edge(spoke))) <= 0;
  });
  if (folds) {
    return false;
  }
  const EdgeIndex last = far.twin != no_edge ? next_on_outline(edge) : near.twin;
  each_spoke([&](EdgeIndex spoke) { edges[spoke].from = gone.from; });
  if (far.twin != no_edge) {
    put(far.twin, {edges[far.twin].from, near.twin, near.label});
  }
  put(last, {gone.from, no_edge, gone.label});
  edges[edge] = edges[next_edge(edge)] = edges[previous_edge(edge)] = {};
  return true;
}

bool Triangulation::flip(EdgeIndex edge) {
  const EdgeIndex twin = edges[edge].twin;
  if (twin == no_edge) {
    return false;
  }
  const glm::ivec2 left = start_of(previous_edge(edge));
  const glm::ivec2 right = start_of(previous_edge(twin));
  if (turn_of(left, start_of(edge), right) <= 0 || turn_of(right, start_of(twin), left) <= 0) {
    return false;
  }
  // The four outer edges each move one place round.
  const std::array places = {next_edge(edge), previous_edge(edge), next_edge(twin),
                             previous_edge(twin)};
  const std::array outer = {edges[places[0]], edges[places[1]], edges[places[2]], edges[places[3]]};
  for (std::size_t index = 0; index < places.size(); ++index) {
    put(places[index], outer[(index + 1) % outer.size()]);
  }
  edges[edge].from = outer[3].from;
  edges[twin].from = outer[1].from;
  return true;
}

void Triangulation::make_delaunay() {
  for (bool flipped = true; std::exchange(flipped, false);) {
    for (EdgeIndex edge = 0; edge < size(); ++edge) {
      const EdgeIndex twin = edges[edge].twin;
      flipped |= twin > edge &&
                 is_in_circle(start_of(edge), start_of(twin), start_of(previous_edge(edge)),
                              start_of(previous_edge(twin))) &&
                 flip(edge);
    }
  }
}

}  // namespace helio::cooking
