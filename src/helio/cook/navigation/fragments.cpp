#include "helio/cook/navigation/fragments.hpp"

#include <algorithm>
#include <numeric>

namespace helio::cooking {
namespace {

/// The part where `sign * (corner[axis] - limit)` is not negative.
Clipped clip_by_plane(const Clipped& whole, int axis, float limit, float sign) {
  Clipped kept;
  for (std::size_t index = 0; index < whole.count && kept.count + 1 < kept.corners.size();
       ++index) {
    const Vec3 from = whole.corners[index];
    const Vec3 to = whole.corners[index + 1 < whole.count ? index + 1 : 0];
    const float here = sign * (from[axis] - limit);
    const float there = sign * (to[axis] - limit);
    if (here >= 0) {
      kept.corners[kept.count++] = from;
    }
    if ((here < 0 && there > 0) || (here > 0 && there < 0)) {
      Vec3& crossing = kept.corners[kept.count++] = from + (to - from) * (here / (here - there));
      crossing[axis] = limit;
    }
  }
  return kept;
}

Clipped clip_to_strip(const Clipped& whole, int axis, std::int32_t strip) {
  const auto low = static_cast<float>(strip);
  return clip_by_plane(clip_by_plane(whole, axis, low, 1), axis, low + 1, -1);
}

Clipped whole_of(const BakeTriangle& triangle) {
  return {{triangle.corners[0], triangle.corners[1], triangle.corners[2]}, 3};
}

std::pair<float, float> extent_along(const Clipped& piece, int axis) {
  std::pair extent(INFINITY, -INFINITY);
  for (const Vec3 corner : piece.all()) {
    extent = {std::min(extent.first, corner[axis]), std::max(extent.second, corner[axis])};
  }
  return extent;
}

/// The strips from `first` on that it has more than an edge in; or the one that it lies flat in.
auto strips_of(const Clipped& piece, int axis, std::int32_t first, std::int32_t count) {
  const auto [low, high] = extent_along(piece, axis);
  const auto within = [&](float strip) {
    return static_cast<std::int32_t>(std::clamp<double>(strip, first, first + count));
  };
  const std::int32_t begin = within(std::floor(low));
  return std::views::iota(
      begin, piece.count > 0 ? within(std::max(std::ceil(high), std::floor(low) + 1)) : begin);
}

void fill_solids(std::span<Fragment> column, std::span<const BakeTriangle> triangles) {
  const auto same_solid = [&](const Fragment& one, const Fragment& other) {
    return triangles[one.triangle].solid != 0 &&
           triangles[one.triangle].solid == triangles[other.triangle].solid;
  };
  for (const auto solid : std::views::chunk_by(column, same_solid)) {
    const float bottom = std::ranges::min(solid, {}, &Fragment::bottom).bottom;
    for (Fragment& fragment : solid) {
      fragment.bottom = bottom;
    }
  }
}

}  // namespace

Clipped clip_to_cell(const BakeTriangle& triangle, glm::ivec2 cell) {
  return clip_to_strip(clip_to_strip(whole_of(triangle), 2, cell.y), 0, cell.x);
}

Fragments::Fragments(const TilePlan& plan)
    : origin(glm::ivec2(plan.place.x, plan.place.z) * plan.rules.side - plan.rules.padding()),
      width(plan.rules.side + 2 * plan.rules.padding()),
      starts_(static_cast<std::size_t>(width) * width + 1) {
  std::vector<std::pair<std::uint32_t, Fragment>> found;
  for (std::uint32_t index = 0; index < plan.triangles.size(); ++index) {
    const Clipped whole = whole_of(plan.triangles[index]);
    const auto [lowest, highest] = extent_along(whole, 1);
    for (const std::int32_t z : strips_of(whole, 2, origin.y, width)) {
      const Clipped row = clip_to_strip(whole, 2, z);
      for (const std::int32_t x : strips_of(row, 0, origin.x, width)) {
        const auto [low, high] = lowest == highest ? std::pair(lowest, highest)
                                                   : extent_along(clip_to_strip(row, 0, x), 1);
        if (low <= high) {
          const auto column = static_cast<std::uint32_t>((z - origin.y) * width + x - origin.x);
          found.emplace_back(column, Fragment{low, high, (low + high) / 2, index});
          ++starts_[column];
        }
      }
    }
  }
  // A counting sort, which keeps each column's in the order of their triangles.
  std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
  fragments_.resize(found.size());
  for (const auto& [column, fragment] : std::views::reverse(found)) {
    fragments_[--starts_[column]] = fragment;
  }
  for (std::size_t column = 0; column + 1 < starts_.size(); ++column) {
    const std::span own = std::span(fragments_).subspan(starts_[column], in(column).size());
    fill_solids(own, plan.triangles);
    std::ranges::sort(own, {}, &Fragment::bottom);
  }
}

}  // namespace helio::cooking
