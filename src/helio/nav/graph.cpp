#include "helio/nav/graph.hpp"

#include <ranges>

#include "helio/core/hash.hpp"
#include "helio/nav/detail/carving.hpp"
#include "helio/nav/detail/seams.hpp"
#include "helio/nav/flat.hpp"

namespace helio {
namespace {

float squared_distance(const Box& box, Vec3 point) {
  const Vec3 away = glm::clamp(point, box.min, box.max) - point;
  return glm::dot(away, away);
}

/// The stamp is a hash of the bytes, in which 0 and -0 differ.
template <typename T>
bool same_bytes(std::span<const T> one, std::span<const T> other) {
  return std::ranges::equal(std::as_bytes(one), std::as_bytes(other));
}

/// The nearest of the tiles that it is shown.
struct NearestSearch {
  void look_in(const LiveTile& tile) {
    if (squared_distance(tile.baked_bounds, point) >= least) {
      return;
    }
    for (std::size_t index = 0; index < tile.bounds.size(); ++index) {
      if (squared_distance(tile.bounds[index], point) < least) {
        const Vec3 at = tile.polygons[index].nearest_to(flat::of(point));
        if (const float squared = glm::dot(at - point, at - point); squared < least) {
          least = squared;
          found = {at, &tile.polygons[index]};
        }
      }
    }
  }

  Vec3 point;
  float least;  ///< Squared.
  std::optional<NavSpot> found;
};

}  // namespace

Vec3 NavPolygon::ground_at(Vec2 point) const {
  return flat::at_height(point, tile->baked->height_at(*ground, point));
}

Vec3 NavPolygon::nearest_to(Vec2 point) const {
  Vec2 nearest = point;
  float least = INFINITY;
  flat::each_edge(corners, [&](const NavCorner& corner, const NavCorner& next) {
    const Vec2 from = flat::of(corner.at);
    const Vec2 to = flat::of(next.at);
    if (flat::cross(to - from, point - from) < 0) {
      const Vec2 on_edge = flat::nearest_on_segment(from, to, point);
      if (const float squared = flat::squared(on_edge - point); squared < least) {
        least = squared;
        nearest = on_edge;
      }
    }
  });
  return ground_at(nearest);
}

void NavGraph::update(Patches patches, std::span<const NavCut> cuts,
                      std::span<const NavJump> jumps) {
  const bool same_patches = std::ranges::equal(patches, patches_);
  if (same_patches && same_bytes<NavCut>(cuts, cuts_) && same_bytes<NavJump>(jumps, jumps_)) {
    return;
  }
  cuts_.assign_range(cuts);
  jumps_.assign_range(jumps);
  if (!same_patches) {
    patches_.assign_range(patches);
    take_patches();
  }
  take_cuts();
  take_jumps();

  size_ = 0;
  stamp_ = hash_bytes(std::as_bytes(cuts), hash_bytes(std::as_bytes(jumps)));
  for (auto& [key, tile] : tiles_) {
    if (std::exchange(tile.unlinked, false)) {
      link(key, tile);
    }
    for (NavPolygon& polygon : tile.polygons) {
      polygon.number = static_cast<std::uint32_t>(size_++);
    }
    stamp_ = hash_number(tile.baked->source, stamp_);
  }
  if (tiles_.empty() && cuts.empty() && jumps.empty()) {
    stamp_ = 0;  // As in a graph that has never been given anything.
  }
}

void NavGraph::take_patches() {
  std::erase_if(tiles_, [&](const auto& entry) {
    const bool gone = !std::ranges::contains(patches_, entry.second.patch);
    if (gone) {
      unlink_round(entry.first);
    }
    return gone;
  });
  bakes_.clear();
  for (const std::shared_ptr<const NavPatch>& patch : patches_) {
    // In order of id, so that the order of the patches decides nothing.
    const auto place = std::ranges::lower_bound(bakes_, patch->bake.id, {}, &NavBake::id);
    if (place == bakes_.end() || place->id != patch->bake.id) {
      bakes_.insert(place, patch->bake);
    }
    for (const NavTile& baked : patch->tiles) {
      const TileKey key(patch->bake.id, baked.place);
      if (!baked.polygons.empty() && !tiles_.contains(key)) {
        LiveTile& tile = tiles_[key] = {patch, &baked};
        detail::carve(tile);
        for (const Box& bounds : tile.bounds) {
          tile.baked_bounds.include(bounds.min);
          tile.baked_bounds.include(bounds.max);
        }
        unlink_round(key);
      }
    }
  }
}

void NavGraph::take_cuts() {
  std::vector<NavCut> reaching;
  for (auto& [key, tile] : tiles_) {
    reaching.assign_range(
        std::views::filter(cuts_, [&](const NavCut& cut) { return detail::may_reach(cut, tile); }));
    if (reaching != tile.cuts) {
      tile.cuts = reaching;
      detail::carve(tile);
      unlink_round(key);
    }
  }
}

void NavGraph::take_jumps() {
  landings_.clear();
  for (const NavJump& jump : jumps_) {
    const std::optional<NavSpot> from = nearest(jump.from, snap_reach);
    const std::optional<NavSpot> to = nearest(jump.to, snap_reach);
    if (from && to) {
      landings_.emplace_back(from->polygon, to->polygon,
                             NavJump{from->at, to->at, jump.cost, jump.height});
    }
  }
  for (LiveTile& tile : std::views::values(tiles_)) {
    const bool has_jumps = std::ranges::contains(
        landings_, &tile, [](const Landing& landing) { return landing.from->tile; });
    tile.unlinked |= std::exchange(tile.has_jumps, has_jumps) || has_jumps;
  }
}

void NavGraph::unlink_round(const TileKey& key) {
  for (Seam side = seam::wall; side < seam::first_inner; ++side) {
    const TilePlace place = side == seam::wall ? key.second : seam::beyond(key.second, side);
    if (const auto found = tiles_.find({key.first, place}); found != tiles_.end()) {
      found->second.unlinked = true;
    }
  }
}

void NavGraph::link(const TileKey& key, LiveTile& tile) {
  std::array<const LiveTile*, seam::first_inner> neighbours{};
  for (Seam side = 0; side < seam::first_inner; ++side) {
    const auto found = tiles_.find({key.first, seam::beyond(key.second, side)});
    neighbours[side] = found != tiles_.end() ? &found->second : nullptr;
  }
  const detail::Seams seams(tile, neighbours);
  tile.portals.clear();
  std::vector<std::size_t> ends;
  ends.reserve(tile.polygons.size());
  for (const NavPolygon& polygon : tile.polygons) {
    seams.add_portals(polygon, tile.portals);
    for (const Landing& landing :
         std::span(landings_).first(tile.has_jumps ? landings_.size() : 0)) {
      if (landing.from == &polygon) {
        tile.portals.emplace_back(landing.jump.from, landing.jump.from, landing.to, &landing.jump);
      }
    }
    ends.push_back(tile.portals.size());
  }
  for (std::size_t first = 0; auto [polygon, end] : std::views::zip(tile.polygons, ends)) {
    polygon.portals = std::span(tile.portals).subspan(first, end - first);
    first = end;
  }
}

std::optional<NavSpot> NavGraph::nearest(Vec3 point, float reach) const {
  NearestSearch search{point, reach * reach};
  const bool is_local = std::ranges::all_of(bakes_, [&](const NavBake& bake) {
    const Vec2 tiles_out = glm::abs(flat::of(point)) / bake.tile_size;
    return reach <= bake.tile_size && tiles_out.x < 1e9F && tiles_out.y < 1e9F;
  });
  if (!is_local) {
    for (const LiveTile& tile : std::views::values(tiles_)) {
      search.look_in(tile);
    }
    return search.found;
  }
  for (const NavBake& bake : bakes_) {
    const glm::ivec2 low(glm::floor((flat::of(point) - reach) / bake.tile_size));
    const glm::ivec2 high(glm::floor((flat::of(point) + reach) / bake.tile_size));
    for (std::int32_t x = low.x; x <= high.x; ++x) {
      const TileKey last(bake.id, {x, high.y});
      for (auto entry = tiles_.lower_bound({bake.id, {x, low.y}});
           entry != tiles_.end() && entry->first <= last; ++entry) {
        search.look_in(entry->second);
      }
    }
  }
  return search.found;
}

}  // namespace helio
