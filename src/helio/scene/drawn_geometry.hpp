// What the GPU has of a model at a level of quality: each mesh that a part draws, at that level
// and each coarser one, with only the vertices that those use. From one level to the next a mesh
// goes down two of its own, to a quarter of the triangles, which is half the resolution; or it
// stays at its coarsest.
#pragma once

#include <vector>

#include "helio/scene/model_data.hpp"

namespace helio {

/// The most levels of one mesh that are on the GPU at once.
inline constexpr std::size_t max_drawn_levels = 8;

/// A morph target's change to one vertex, as the GPU reads it.
struct DrawnDelta {
  std::uint32_t target = 0;
  Vec3 position{0};
  Vec3 normal{0};
  Vec3 tangent{0};
};

/// What the GPU deforms a vertex from. Its influences follow it.
struct BoundVertex {
  std::array<std::uint32_t, 2> position{};  ///< As in a `PackedVertex`, as the next.
  std::uint32_t frame = 0;
  Slice deltas;  ///< Of the mesh's, which follow its last vertex.
};

/// One run of bytes: all the vertices, then the second UVs, then the indices, then what each mesh
/// that has a skin or morph targets is deformed from.
struct DrawnGeometry {
  /// Slices of those three arrays. All are empty for a mesh that is not drawn.
  struct Piece {
    Slice vertices;
    Slice second_uvs;
    Slice indices;  ///< Of each level in turn. They count from the mesh's first vertex.
    std::vector<MeshLevel> levels;  ///< Finest first. Their slices are of the model's indices.
    std::size_t bound_start = 0;    ///< In bytes, of its first `BoundVertex`; 0 if it has none.
  };

  std::vector<Piece> meshes;  ///< As in the model.
  // In bytes.
  std::size_t second_uvs_start = 0;
  std::size_t indices_start = 0;
  std::size_t size = 0;
};

/// At least one.
int count_drawn_levels(const ModelData& model);
/// These two are O(vertices + the level's indices).
DrawnGeometry measure_geometry(const ModelData& model, int level);
/// Writes `geometry.size` bytes, and reads none of them back.
void write_geometry(const ModelData& model, const DrawnGeometry& geometry, std::byte* out);

}  // namespace helio
