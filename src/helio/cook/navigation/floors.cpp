#include "helio/cook/navigation/floors.hpp"

#include "helio/nav/flat.hpp"

namespace helio::cooking {
namespace {

glm::ivec2 step_to(Seam side) {
  const TilePlace step = seam::beyond({}, side);
  return {step.x, step.z};
}

/// `point` is outside it.
float distance_to_outline(const Clipped& outline, Vec2 point) {
  float least = INFINITY;
  flat::each_edge(outline.all(), [&](Vec3 from, Vec3 to) {
    least = std::min(
        least,
        flat::squared(flat::nearest_on_segment(flat::of(from), flat::of(to), point) - point));
  });
  return std::sqrt(least);
}

}  // namespace

Floors::Floors(const TilePlan& plan)
    : plan_(plan),
      rules_(plan.rules),
      fragments_(plan),
      corner_(fragments_.origin + rules_.padding()) {
  for (std::int32_t z = 0; z < fragments_.width; ++z) {
    for (std::int32_t x = 0; x < fragments_.width; ++x) {
      const std::size_t column = starts_.size();
      starts_.push_back(floors_.size());
      find_floors(fragments_.in(column), glm::ivec2(x, z) - rules_.padding());
    }
  }
  starts_.push_back(floors_.size());
  join_floors();
  for (const Floor& floor : floors_) {
    for (Seam side = 0; side < seam::first_inner; ++side) {
      if (floor.beside[side] == no_floor) {
        measure_from(floor, side);
      }
    }
  }
  open_floors();
}

void Floors::find_floors(std::span<const Fragment> column, glm::ivec2 cell) {
  const Vec2 centre = Vec2(corner_ + cell) + 0.5F;
  while (!column.empty()) {
    // Fragments that overlap in height are one solid, whose top may be a floor.
    float top = column.front().top;
    std::pair ground(-INFINITY, 0.0F);  // The top and the middle of the highest that is walkable.
    for (; !column.empty() && column.front().bottom <= top; column = column.subspan(1)) {
      const Fragment& fragment = column.front();
      top = std::max(top, fragment.top);
      if (plan_.triangles[fragment.triangle].walkable) {
        ground = std::max(ground, {fragment.top, fragment.middle});
      }
    }
    const float ceiling = column.empty() ? INFINITY : column.front().bottom;
    const Vec3 place = flat::at_height(centre, top);
    // What is steep but low, such as a kerb's side, is stepped over.
    if (top - ground.first <= rules_.climb && ceiling - top >= rules_.height &&
        place == glm::clamp(place, rules_.limits.min, rules_.limits.max)) {
      floors_.push_back({cell, top, ground.second + top - ground.first, ceiling, rules_.clearance});
    }
  }
}

void Floors::join_floors() {
  const auto index_of = [&](const Floor& floor) {
    return static_cast<FloorIndex>(&floor - floors_.data());
  };
  for (Floor& floor : floors_) {
    for (const Seam side : {seam::east, seam::south}) {
      for (Floor& other : floors_at(floor.cell + step_to(side))) {
        const float headroom =
            std::min(floor.ceiling, other.ceiling) - std::max(floor.top, other.top);
        if (std::abs(floor.top - other.top) <= rules_.climb && headroom >= rules_.height) {
          floor.beside[side] = index_of(other);
          other.beside[side ^ 1] = index_of(floor);
        }
      }
    }
  }
}

void Floors::measure_from(const Floor& edge, Seam side) {
  const glm::ivec2 cell = edge.cell + step_to(side);
  const std::optional<std::size_t> column = column_at(cell);
  if (!column) {
    return;
  }
  bool is_wall = false;
  for (const Fragment& fragment : fragments_.in(*column)) {
    if (fragment.top > edge.top + rules_.climb && fragment.bottom < edge.top + rules_.height) {
      const Clipped outline = clip_to_cell(plan_.triangles[fragment.triangle], corner_ + cell);
      if (outline.count > 0) {
        keep_away_from(outline, cell, edge.top);
        is_wall = true;
      }
    }
  }
  if (!is_wall) {
    keep_away_from(end_of_ground(edge, side), edge.cell, edge.top);
  }
}

Clipped Floors::end_of_ground(const Floor& edge, Seam side) const {
  const Vec2 out(step_to(side));
  const Vec2 centre = Vec2(corner_ + edge.cell) + 0.5F;
  float furthest = -0.5F;
  for (const Fragment& fragment : fragments_.in(*column_at(edge.cell))) {
    const BakeTriangle& triangle = plan_.triangles[fragment.triangle];
    if (triangle.walkable && std::abs(fragment.top - edge.top) <= rules_.climb) {
      const Clipped piece = clip_to_cell(triangle, corner_ + edge.cell);
      for (const Vec3 corner : piece.all()) {
        furthest = std::max(furthest, glm::dot(flat::of(corner) - centre, out));
      }
    }
  }
  const Vec2 middle = centre + out * furthest;
  const Vec2 half = flat::left_of(out) / 2.0F;
  return {{flat::at_height(middle - half, 0), flat::at_height(middle + half, 0)}, 2};
}

void Floors::keep_away_from(const Clipped& outline, glm::ivec2 cell, float level) {
  const auto reach = static_cast<std::int32_t>(std::lround(rules_.clearance));
  for (std::int32_t z = -reach; z <= reach; ++z) {
    for (std::int32_t x = -reach; x <= reach; ++x) {
      const float at_least = glm::length(glm::max(glm::abs(Vec2(x, z)) - 0.5F, 0.0F));
      // Two floors of a column are further apart than this, so only the same one is meant.
      const float rise = std::min((at_least + 2) * rules_.climb, 0.75F * rules_.height);
      for (Floor& floor : floors_at(cell + glm::ivec2(x, z))) {
        if (at_least < floor.clearance && std::abs(floor.top - level) <= rise &&
            (x != 0 || z != 0)) {
          const Vec2 centre = Vec2(corner_ + floor.cell) + 0.5F;
          floor.clearance = std::min(floor.clearance, distance_to_outline(outline, centre));
        }
      }
    }
  }
}

void Floors::open_floors() {
  const auto is_clear = [&](FloorIndex index) {
    return floors_[index].clearance >= rules_.clearance;
  };
  for (FloorIndex index = 0; index < size(); ++index) {
    if (!is_clear(index) || !is_surrounded(index)) {
      continue;
    }
    Floor& floor = floors_[index];
    floor.open = true;
    // A narrow way that runs aslant has clear cells that touch only at their corners.
    for (const Seam side : {seam::west, seam::east}) {
      const FloorIndex across = floor.beside[side];
      const FloorIndex along = floor.beside[seam::south];
      if (!is_clear(across) && !is_clear(along) && is_clear(floors_[across].beside[seam::south])) {
        const FloorIndex bridge =
            floors_[across].clearance > floors_[along].clearance ? across : along;
        floors_[bridge].open = is_surrounded(bridge);
      }
    }
  }
}

bool Floors::is_surrounded(FloorIndex index) const {
  const auto& beside = floors_[index].beside;
  if (std::ranges::contains(beside, no_floor)) {
    return false;
  }
  for (const Seam across : {seam::west, seam::east}) {
    for (const Seam along : {seam::north, seam::south}) {
      const FloorIndex diagonal = floors_[beside[across]].beside[along];
      if (diagonal == no_floor || diagonal != floors_[beside[along]].beside[across]) {
        return false;
      }
    }
  }
  return true;
}

FloorIndex Floors::walk(FloorIndex from, glm::ivec2 cell) const {
  for (FloorIndex next = from; next != no_floor;) {
    const Floor& floor = floors_[from = next];
    const glm::ivec2 way = cell - floor.cell;
    const FloorIndex across =
        way.x != 0 ? floor.beside[way.x < 0 ? seam::west : seam::east] : no_floor;
    const FloorIndex along =
        way.y != 0 ? floor.beside[way.y < 0 ? seam::north : seam::south] : no_floor;
    next = across != no_floor ? across : along;
  }
  return from;
}

std::optional<std::size_t> Floors::column_at(glm::ivec2 cell) const {
  const glm::ivec2 place = cell + rules_.padding();
  if (place != glm::clamp(place, 0, fragments_.width - 1)) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(place.y) * fragments_.width + place.x;
}

std::span<Floor> Floors::floors_at(glm::ivec2 cell) {
  const std::optional<std::size_t> column = column_at(cell);
  return column
             ? std::span(floors_).subspan(starts_[*column], starts_[*column + 1] - starts_[*column])
             : std::span<Floor>();
}

}  // namespace helio::cooking
