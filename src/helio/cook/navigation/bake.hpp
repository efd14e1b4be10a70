// Bakes a navigation mesh from colliders, for the cook and for the editor.
//
// Each tile keeps a hash of the triangles that reach it. Given the tiles of an earlier bake, only
// those whose hash has changed are baked again, and the result is the same as from nothing.
#pragma once

#include <atomic>

#include "helio/jobs/job_pool.hpp"
#include "helio/nav/components.hpp"
#include "helio/nav/tile_data.hpp"
#include "helio/physics/layers.hpp"
#include "helio/physics/surfaces.hpp"

namespace helio::cooking {

/// Changes whenever the result of a bake could.
inline constexpr std::uint64_t bake_version = 1;
inline constexpr std::size_t max_nav_tiles = 65'536;

struct StaticCollider {
  /// The model or the table that it is made from, or null.
  [[nodiscard]] Guid asset() const;

  std::string uid;
  Collider collider;
  Guid model;  ///< Of its node.
  Affine place;
};

/// Whether the colliders on and below a node are left out of a bake, as they may move or open.
/// `find(type)` gives the node's component of that type, or null.
bool is_movable(const std::function<const void*(const Type&)>& find);

struct BakeInput {
  NavMesh settings;
  Vec3 center{0};  ///< Of its node.
  std::uint64_t id = 0;
  std::span<const StaticCollider> colliders;
  ReadCooked read;
  CollisionLayers& layers;
  std::span<const NavTile> earlier;
  const std::atomic<bool>* cancelled = nullptr;  ///< Once it is set, the result is of no use.
};

struct BakedMesh {
  NavPatch whole;  ///< With the tiles that have no polygon too, so that those are not baked again.
  std::int32_t tiles_in_patch = 1;  ///< Along the side of one of `NavMesh::patch_size`.
  std::size_t baked = 0;            ///< How many were not among the earlier ones.
};

/// It is an error if there is nothing to walk on. An error names no file, and not the mesh's node.
Result<BakedMesh> bake_mesh(const BakeInput& input, JobPool& jobs);

}  // namespace helio::cooking
