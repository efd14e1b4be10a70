#include "helio/cook/navigation/bake.hpp"

#include "helio/cook/navigation/bake_tile.hpp"
#include "helio/core/portable_math.hpp"
#include "helio/nav/flat.hpp"

namespace helio::cooking {
namespace {

constexpr float cells_in_tile = 128;
/// In metres: a `Character` keeps this far from what it touches.
constexpr float character_skin = 0.02F;
/// Beyond this a float no longer has the fractions of a cell.
constexpr float farthest_cell = 1 << 20;

template <Plain T>
std::uint64_t hash_plain(const T& value, std::uint64_t seed = 0) {
  return hash_bytes(std::as_bytes(std::span(&value, 1)), seed);
}

class MeshBaker {
 public:
  explicit MeshBaker(const BakeInput& input) : input_(input), settings_(input.settings) {}

  Result<BakedMesh> bake(JobPool& jobs) && {
    HELIO_TRY(make_rules());
    HELIO_TRY(gather_triangles());
    HELIO_TRY(sort_into_tiles());
    bake_tiles(jobs);
    if (!settings_.may_be_empty && std::ranges::all_of(result_.whole.tiles, [](auto& tile) {
          return tile.polygons.empty();
        })) {
      return fail("there is nothing to walk on: {}",
                  triangles_.empty() ? "the scene has no static Collider that counts"
                                     : "no static Collider has ground that is wide, level and "
                                       "clear enough for its agents");
    }
    return std::move(result_);
  }

 private:
  Status make_rules() {
    const float radius = settings_.radius;
    const float cell = settings_.cell_size > 0 ? settings_.cell_size : radius / 3;
    if (cell > 0.4001F * radius || cell < radius / 16) {
      return fail("cell_size must be from {:.3g} to {:.3g} for this radius", radius / 16,
                  0.4 * radius);
    }
    // Whole tiles fill a patch, and whole cells a tile.
    const float patch = settings_.patch_size > 0 ? settings_.patch_size : cell * cells_in_tile;
    const float tiles = std::ceil(patch / (cell * cells_in_tile) - 0.01F);
    const float side = std::max(std::ceil(patch / std::max(tiles, 1.0F) / cell - 0.01F), 1.0F);
    result_.tiles_in_patch = static_cast<std::int32_t>(std::clamp(tiles, 1.0F, farthest_cell));
    rules_.side = static_cast<std::int32_t>(side);
    rules_.cell = patch / std::max(tiles, 1.0F) / side;
    rules_.clearance = (radius + character_skin) / rules_.cell;
    if (rules_.clearance > 40) {
      return fail("the scene's cells are too small for agents of this radius");
    }
    rules_.height = settings_.height;
    const auto slope_step = static_cast<float>(rules_.cell * portable::tan(settings_.max_slope));
    rules_.climb = std::max(settings_.step_height, slope_step) + 1e-3F;
    if (2 * rules_.climb >= settings_.height) {
      return fail("the height must be over twice a step, which is {:.2f}", rules_.climb);
    }
    const Vec3 half =
        glm::mix(settings_.size / 2.0F, Vec3(INFINITY), glm::equal(settings_.size, Vec3(0)));
    rules_.limits = {in_cells(input_.center - half), in_cells(input_.center + half)};
    result_.whole = {
        settings_.name,
        {input_.id, side * rules_.cell, radius, settings_.height, settings_.step_height}};
    return {};
  }

  [[nodiscard]] Vec3 in_cells(Vec3 point) const {
    return {point.x / rules_.cell, point.y, point.z / rules_.cell};
  }

  Status gather_triangles() {
    const Result<LayerMask> mask = input_.layers.mask(settings_.mask);
    if (!mask) {
      return Failure(mask.error().within("mask"));
    }
    ColliderSurfaces surfaces(input_.read);
    std::vector<Vec3> corners;
    for (std::uint32_t number = 1; const StaticCollider& each : input_.colliders) {
      const Collider& collider = each.collider;
      if (collider.trigger || (HELIO_TRY(input_.layers.layer(collider.layer)) & *mask) == 0) {
        continue;
      }
      corners.clear();
      const Status added =
          surfaces.add_triangles(collider, each.asset(), to_pose(each.place), corners);
      if (!added) {
        return Failure(added.error().within(text("the Collider of \"{}\"", each.uid)));
      }
      const bool is_surface =
          collider.shape == ColliderShape::HeightField || collider.shape == ColliderShape::Mesh;
      add_triangles(corners, is_surface ? 0 : number++);
    }
    return {};
  }

  void add_triangles(std::span<const Vec3> corners, std::uint32_t solid) {
    // A solid's inside depends on all its triangles.
    const std::uint64_t of_solid = solid != 0 ? hash_bytes(std::as_bytes(corners)) : 0;
    const auto least_rise = static_cast<float>(portable::cos(settings_.max_slope)) - 1e-4F;
    for (; corners.size() >= 3; corners = corners.subspan(3)) {
      const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
      const BakeTriangle& triangle = triangles_.emplace_back(
          std::array{in_cells(corners[0]), in_cells(corners[1]), in_cells(corners[2])}, solid,
          normal.y > least_rise * glm::length(normal));
      hashes_.push_back(hash_plain(triangle.corners, of_solid + (triangle.walkable ? 1 : 0)));
    }
  }

  Status sort_into_tiles() {
    const auto padding = static_cast<float>(rules_.padding());
    const auto side = static_cast<float>(rules_.side);
    for (std::uint32_t index = 0; index < triangles_.size(); ++index) {
      const auto& [a, b, c] = triangles_[index].corners;
      const Vec2 low = flat::of(glm::max(glm::min(a, glm::min(b, c)), rules_.limits.min)) - padding;
      const Vec2 high =
          flat::of(glm::min(glm::max(a, glm::max(b, c)), rules_.limits.max)) + padding;
      if (low.x > high.x || low.y > high.y) {
        continue;
      }
      if (!glm::all(glm::lessThan(glm::max(-low, high), Vec2(farthest_cell)))) {
        return fail("a collider reaches over {:.0f} m from the origin; limit the mesh with `size`",
                    farthest_cell * rules_.cell);
      }
      const glm::ivec2 first(glm::floor(low / side));
      const glm::ivec2 last(glm::floor(high / side));
      for (std::int32_t x = first.x; x <= last.x && by_tile_.size() <= max_nav_tiles; ++x) {
        for (std::int32_t z = first.y; z <= last.y; ++z) {
          by_tile_[{x, z}].push_back(index);
        }
      }
      if (by_tile_.size() > max_nav_tiles) {
        return fail("the colliders cover over {} tiles of {:.1f} m; limit the mesh with `size`",
                    max_nav_tiles, side * rules_.cell);
      }
    }
    return {};
  }

  void bake_tiles(JobPool& jobs) {
    std::map<std::uint64_t, const NavTile*> earlier;
    for (const NavTile& tile : input_.earlier) {
      earlier[tile.source] = &tile;
    }
    std::vector<NavTile>& tiles = result_.whole.tiles;
    std::vector<std::size_t> stale;
    for (const auto& [place, members] : by_tile_) {
      std::uint64_t sum = 0;  // So that their order does not count.
      for (const std::uint32_t index : members) {
        sum += hashes_[index];
      }
      const std::uint64_t source = hash_plain(place, hash_plain(rules_, sum + bake_version));
      if (!earlier.contains(source)) {
        stale.push_back(tiles.size());
      }
      tiles.push_back(earlier.contains(source) ? *earlier.at(source) : NavTile{place, source});
    }
    const auto bake_one = [&](std::size_t index, std::size_t /*end*/) {
      NavTile& tile = tiles[stale[index]];
      if (input_.cancelled == nullptr || !*input_.cancelled) {
        const TraceScope scope(jobs.trace(), "bake a navigation tile");
        const auto triangle_at = [&](std::uint32_t member) { return triangles_[member]; };
        const std::vector own(std::from_range,
                              std::views::transform(by_tile_.at(tile.place), triangle_at));
        const std::uint64_t source = tile.source;
        tile = bake_tile({rules_, tile.place, own});
        tile.source = source;
      }
    };
    jobs.parallel_for(stale.size(), 1, bake_one, "bake navigation");
    result_.baked = stale.size();
  }

  const BakeInput& input_;
  const NavMesh& settings_;
  BakeRules rules_;
  std::vector<BakeTriangle> triangles_;
  std::vector<std::uint64_t> hashes_;  ///< Of each.
  std::map<TilePlace, std::vector<std::uint32_t>> by_tile_;
  BakedMesh result_;
};

}  // namespace

Guid StaticCollider::asset() const {
  if (collider.uses_model()) {
    return collider.asset ? collider.asset : model;
  }
  return collider.shape == ColliderShape::HeightField ? collider.heights : Guid();
}

bool is_movable(const std::function<const void*(const Type&)>& find) {
  const auto* const body = static_cast<const RigidBody*>(find(type_of<RigidBody>()));
  return (body != nullptr && body->kind != BodyKind::Static) ||
         find(type_of<Character>()) != nullptr || find(type_of<NavAgent>()) != nullptr ||
         find(type_of<NavObstacle>()) != nullptr;
}

Result<BakedMesh> bake_mesh(const BakeInput& input, JobPool& jobs) {
  return MeshBaker(input).bake(jobs);
}

}  // namespace helio::cooking
