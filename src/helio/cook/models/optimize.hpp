// Makes geometry complete, and quick to draw.
#pragma once

#include <string>

#include "helio/cook/models/source_model.hpp"

namespace helio::cooking {

/// Adds the normals and tangents that are missing, and merges equal vertices. Then it orders the
/// triangles for the vertex cache, unless they are blended, and the vertices by first use.
void prepare_geometry(Geometry& geometry, const SourceMaterial& material);

struct DetailLevel {
  std::vector<std::uint32_t> indices;
  float error = 0;
};

/// Each has about half the triangles of the last, and no less error. Open edges stay where they
/// are, so that neighbouring meshes meet at any two levels.
std::vector<DetailLevel> make_levels(const Geometry& geometry);

/// For each mesh, the step of its `VertexGrid`: its finest, unless it shares a point with a larger
/// mesh, whose step it then has.
std::vector<float> choose_steps(std::span<const std::span<const Vertex>> meshes);

std::string optimizer_version();

}  // namespace helio::cooking
