// Coloured triangles with no other detail, which are merged and simplified into a stand-in.
#pragma once

#include <vector>

#include "helio/scene/model_data.hpp"

namespace helio::cooking {

struct RoughVertex {
  Vec3 position{0};
  Vec3 color{1};  ///< Linear.
};

struct RoughMesh {
  std::vector<RoughVertex> vertices;
  std::vector<std::uint32_t> indices;
  bool double_sided = false;

  [[nodiscard]] std::size_t triangles() const { return indices.size() / 3; }
  [[nodiscard]] Box bounds() const;
};

/// Adds `mesh` to `whole`, with its triangles still facing out if the transform mirrors it.
void append_placed(RoughMesh& whole, const RoughMesh& mesh, const Affine& transform, Vec3 tint);

/// Whether it is one broad, open surface, as a tile of terrain is and a tree or a house is not.
bool is_sheet(const RoughMesh& mesh);

/// The positions of the ends of its open edges, sorted by `comes_before`.
std::vector<Vec3> open_edges(const RoughMesh& mesh);
bool comes_before(Vec3 one, Vec3 other);

/// Removes triangles, and small pieces whole, until `triangles` are left or the surface would move
/// by more than `error`. Vertices at the positions `fixed`, which are sorted, stay.
void simplify(RoughMesh& mesh, std::span<const Vec3> fixed, std::size_t triangles, float error);

/// A cooked model, which is smooth except across creases.
Bytes encode_rough(const RoughMesh& mesh);

}  // namespace helio::cooking
