#include "helio/nav/detail/funnel.hpp"

#include "helio/nav/flat.hpp"

namespace helio::detail {
namespace {

Vec3 end_of(const NavPortal& portal, bool left) {
  return left ? portal.left : portal.right;
}

bool is_same_corner(Vec3 one, Vec3 other) {
  return flat::squared(flat::of(one - other)) <= flat::tolerance * flat::tolerance;
}

/// In a tile as it was baked, only the tile's own corners can be.
bool may_be_in_the_open(Vec3 corner, const LiveTile& tile) {
  const float size = tile.patch->bake.tile_size;
  const Vec2 off = flat::of(corner) - glm::round(flat::of(corner) / size) * size;
  return !tile.cuts.empty() || flat::squared(off) < size * size * 1e-6F;
}

}  // namespace

void Funnel::pull(const NavSpot& from, Vec3 to, std::vector<Waypoint>& points) {
  // Each pass makes the path shorter. The limit is against rounding.
  find_bends(from.at, to);
  const auto frees = [&](Bend bend) { return free_bend(bend, *from.polygon); };
  for (std::size_t passes = 2 * corridor.size(); passes > 0 && std::ranges::any_of(bends_, frees);
       --passes) {
    find_bends(from.at, to);
  }

  points.assign(1, {from.at});
  float dearest = from.polygon->cost;
  auto bend = bends_.begin();
  for (std::size_t index = 0; index < corridor.size(); ++index) {
    const NavPortal& portal = *corridor[index];
    if (portal.jump != nullptr) {
      points.push_back({portal.jump->from, std::exchange(dearest, 1.0F)});
      points.push_back({.at = portal.jump->to, .jump = portal.jump->height});
    }
    for (; bend != bends_.end() && bend->portal == index; ++bend) {
      points.push_back({end_of(portal, bend->left), std::exchange(dearest, 1.0F)});
    }
    dearest = std::max(dearest, portal.to->cost);
  }
  points.push_back({to, dearest});
}

void Funnel::find_bends(Vec3 from, Vec3 to) {
  bends_.clear();
  std::size_t first = 0;
  for (std::size_t index = 0; index < corridor.size(); ++index) {
    if (const NavJump* const jump = corridor[index]->jump) {
      add_bends(std::exchange(from, jump->to), jump->from, std::exchange(first, index + 1), index);
    }
  }
  add_bends(from, to, first, corridor.size());
}

// The funnel is what can be seen from the last bend through the portals so far. Each portal narrows
// it; where one side would cross the other, the string bends round that other.
void Funnel::add_bends(Vec3 from, Vec3 to, std::size_t first, std::size_t end) {
  struct Rim {
    Vec2 way{0};  ///< From the apex. Zero leaves that side open.
    std::size_t portal = 0;
  };
  Vec2 apex = flat::of(from);
  std::array<Rim, 2> rims;  // The right, then the left.
  for (std::size_t index = first; index <= end; ++index) {
    for (const bool left : {false, true}) {
      const float outward = left ? 1 : -1;
      Rim& own = rims[left ? 1 : 0];
      const Rim other = rims[left ? 0 : 1];
      Vec2 way = flat::of(index < end ? end_of(*corridor[index], left) : to) - apex;
      way = flat::squared(way) > flat::tolerance * flat::tolerance ? way : Vec2(0);
      if (outward * flat::cross(own.way, way) > 0) {
        continue;
      }
      if (other.portal == index || outward * flat::cross(other.way, way) >= 0) {
        own = {way, index};
        continue;
      }
      bends_.emplace_back(other.portal, !left);
      apex = flat::of(end_of(*corridor[other.portal], !left));
      index = other.portal;
      rims = {};
      break;
    }
  }
}

bool Funnel::free_bend(Bend bend, const NavPolygon& first_polygon) {
  const Vec3 corner = end_of(*corridor[bend.portal], bend.left);
  if (!may_be_in_the_open(corner, *corridor[bend.portal]->to->tile)) {
    return false;
  }
  const auto turns_round = [&](const NavPortal& portal, bool left) {
    return portal.jump == nullptr && is_same_corner(end_of(portal, left), corner);
  };
  std::size_t first = bend.portal;
  std::size_t end = first + 1;
  for (; first > 0 && turns_round(*corridor[first - 1], bend.left); --first) {
  }
  for (; end < corridor.size() && turns_round(*corridor[end], bend.left); ++end) {
  }
  const NavPolygon* polygon = first > 0 ? corridor[first - 1]->to : &first_polygon;
  const float affordable = std::max(polygon->cost, corridor[end - 1]->to->cost);
  constexpr std::size_t most_round_a_corner = 16;
  for (detour_.clear(); polygon != corridor[end - 1]->to; polygon = detour_.back()->to) {
    const auto next = std::ranges::find_if(
        polygon->portals, [&](const NavPortal& portal) { return turns_round(portal, !bend.left); });
    if (next == polygon->portals.end() || next->to->cost > affordable ||
        detour_.size() == most_round_a_corner) {
      return false;
    }
    detour_.push_back(&*next);
  }
  const auto at = [&](std::size_t index) {
    return corridor.begin() + static_cast<std::ptrdiff_t>(index);
  };
  corridor.insert_range(corridor.erase(at(first), at(end)), detour_);
  for (const NavPortal* const portal : detour_) {
    cut_loop_at(*portal->to, first_polygon);
  }
  return true;
}

void Funnel::cut_loop_at(const NavPolygon& polygon, const NavPolygon& first_polygon) {
  const auto last = std::ranges::find_last(corridor, &polygon, &NavPortal::to);
  if (!last.empty()) {
    corridor.erase(&polygon == &first_polygon
                       ? corridor.begin()
                       : std::ranges::find(corridor, &polygon, &NavPortal::to) + 1,
                   last.begin() + 1);
  }
}

}  // namespace helio::detail
