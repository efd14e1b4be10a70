#include "helio/nav/detail/carving.hpp"

#include "helio/nav/flat.hpp"
#include "helio/scene/volumes.hpp"

namespace helio::detail {
namespace {

using Outline = std::vector<NavCorner>;

struct Piece {
  Outline outline;
  float cost = 1;
  const HeightGrid* ground = nullptr;
};

/// Inside is where `dot(normal, point) < offset`.
struct Side {
  Vec2 normal;
  float offset;
};

/// Where the ground must be for an agent that stands on it to be in the cut.
Box reach_of(const NavCut& cut, const NavBake& bake) {
  const Box box = transformed({Vec3(-0.5F), Vec3(0.5F)}, cut.box);
  if (cut.cost != NavCut::blocked) {
    const Vec3 slack(0, bake.step_height, 0);
    return {box.min - slack, box.max + slack};
  }
  const float wider = 2 * bake.radius;  // More than its bevelled corners reach.
  return {box.min - Vec3(wider, bake.height, wider), box.max + Vec3(wider, 0, wider)};
}

/// An area's four; or an obstacle's, an agent's radius out, with the corners bevelled.
std::vector<Side> sides_of(const NavCut& cut, float radius) {
  const std::array axes = {flat::of(cut.box.column(0)), flat::of(cut.box.column(1)),
                           flat::of(cut.box.column(2))};
  const Vec2 longest = flat::direction(std::ranges::max(axes, {}, flat::squared));
  const Vec2 along = longest != Vec2(0) ? longest : Vec2(1, 0);  // A pole has no sides of its own.
  const Vec2 across = flat::left_of(along);
  std::vector normals = {along, -along, across, -across};
  const bool blocks = cut.cost == NavCut::blocked;
  if (blocks) {
    const Vec2 slanted = flat::direction(along + across);
    normals.insert(normals.end(),
                   {slanted, -slanted, flat::left_of(slanted), -flat::left_of(slanted)});
  }
  std::vector<Side> sides;
  for (const Vec2 normal : normals) {
    float offset = glm::dot(normal, flat::of(cut.box.position())) + (blocks ? radius : 0);
    for (const Vec2 axis : axes) {
      offset += std::abs(glm::dot(normal, axis)) / 2;
    }
    sides.emplace_back(normal, offset);
  }
  return sides;
}

class Carver {
 public:
  explicit Carver(const LiveTile& tile) : baked_(*tile.baked), bake_(tile.patch->bake) {
    for (const NavCorner& corner : baked_.corners) {
      next_seam_ = std::max(next_seam_, corner.seam + 1);
    }
    for (const BakedPolygon& polygon : baked_.polygons) {
      pieces.emplace_back(Outline(std::from_range, polygon.corners.of(std::span(baked_.corners))),
                          1, &polygon.ground);
    }
  }

  void apply(const NavCut& cut) {
    const std::vector<Side> sides = sides_of(cut, bake_.radius);
    const Box reach = reach_of(cut, bake_);
    for (Piece& piece : std::exchange(pieces, {})) {
      if (!touches(bounds_of(piece), reach) || !try_cut(piece, sides, reach, cut.cost)) {
        pieces.push_back(std::move(piece));
      }
    }
  }

  [[nodiscard]] Box bounds_of(const Piece& piece) const {
    Box bounds;
    for (const NavCorner& corner : piece.outline) {
      bounds.include(corner.at);
    }
    const auto [low, high] =
        std::ranges::minmax(piece.ground->heights.of(std::span(baked_.heights)));
    bounds.min.y = std::min(bounds.min.y, low);
    bounds.max.y = std::max(bounds.max.y, high);
    return bounds;
  }

  std::vector<Piece> pieces;

 private:
  /// Adds what becomes of the piece, unless the cut misses it.
  bool try_cut(const Piece& piece, std::span<const Side> sides, const Box& reach, float cost) {
    std::vector<Piece> parts;
    Piece inside = piece;
    for (const Side& side : sides) {
      Piece outside{half_of(inside, {-side.normal, -side.offset}), piece.cost, piece.ground};
      inside.outline = half_of(inside, side);
      ++next_seam_;
      if (inside.outline.empty()) {
        return false;
      }
      if (!outside.outline.empty()) {
        parts.push_back(std::move(outside));
      }
    }
    const auto [low, high] = std::ranges::minmax(
        std::views::transform(inside.outline, [](const NavCorner& corner) { return corner.at.y; }));
    if (high < reach.min.y || low >= reach.max.y) {
      return false;
    }
    if (cost != NavCut::blocked) {
      inside.cost = std::max(inside.cost, cost);
      parts.push_back(std::move(inside));
    }
    pieces.append_range(std::views::as_rvalue(parts));
    return true;
  }

  /// What is inside the side, whose edge along it gets the next seam. Empty if nothing is.
  [[nodiscard]] Outline half_of(const Piece& piece, Side side) const {
    const auto height_over = [&](const NavCorner& corner) {
      const float over = glm::dot(side.normal, flat::of(corner.at)) - side.offset;
      return std::abs(over) <= flat::tolerance ? 0 : over;
    };
    Outline half;
    if (std::ranges::none_of(piece.outline,
                             [&](auto& corner) { return height_over(corner) < 0; })) {
      return half;
    }
    flat::each_edge(piece.outline, [&](const NavCorner& corner, const NavCorner& next) {
      const float here = height_over(corner);
      const float there = height_over(next);
      if (here <= 0) {
        half.emplace_back(corner.at, here == 0 && there > 0 ? next_seam_ : corner.seam);
      }
      if (here * there < 0) {
        const Vec2 at = flat::of(glm::mix(corner.at, next.at, here / (here - there)));
        half.emplace_back(flat::at_height(at, baked_.height_at(*piece.ground, at)),
                          here < 0 ? next_seam_ : corner.seam);
      }
    });
    return half.size() >= 3 ? half : Outline();
  }

  const NavTile& baked_;
  const NavBake& bake_;
  Seam next_seam_ = seam::first_inner;
};

}  // namespace

bool may_reach(const NavCut& cut, const LiveTile& tile) {
  return touches(reach_of(cut, tile.patch->bake), tile.baked_bounds);
}

void carve(LiveTile& tile) {
  Carver carver(tile);
  for (const NavCut& cut : tile.cuts) {
    carver.apply(cut);
  }
  tile.corners.clear();
  for (const Piece& piece : carver.pieces) {
    tile.corners.append_range(piece.outline);
  }
  tile.polygons.clear();
  tile.bounds.clear();
  for (std::span<const NavCorner> rest = tile.corners; const Piece& piece : carver.pieces) {
    tile.polygons.push_back({.cost = piece.cost,
                             .corners = rest.first(piece.outline.size()),
                             .ground = piece.ground,
                             .tile = &tile});
    tile.bounds.push_back(carver.bounds_of(piece));
    rest = rest.subspan(piece.outline.size());
  }
}

}  // namespace helio::detail
