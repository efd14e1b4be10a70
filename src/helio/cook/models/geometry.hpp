// Work on one list of triangles, lines or points, whatever file it came from.
#pragma once

#include <vector>

#include "helio/scene/model_data.hpp"

namespace helio::cooking {

struct JointWeight {
  std::uint32_t joint = 0;
  float weight = 0;
};

struct Geometry {
  Topology topology = Topology::Triangles;
  bool has_normals = false;  ///< Whether the file gave them.
  bool has_tangents = false;
  std::vector<std::uint32_t> indices;
  std::vector<Vertex> vertices;
  // These follow the vertices, and any may be empty.
  std::vector<Vec2> second_uvs;
  std::vector<Influence> influences;             ///< The same number for each vertex.
  std::vector<std::vector<MorphDelta>> targets;  ///< Each in order of vertex.

  [[nodiscard]] std::size_t influences_each() const { return influences.size() / vertices.size(); }
  [[nodiscard]] bool deforms() const { return !influences.empty() || !targets.empty(); }
};

/// Zero where there is no direction.
Vec3 direction_of(Vec3 vector);
/// Exporters do write NaN for an attribute that they could not work out.
Vec4 finite_or_zero(Vec4 vector);

/// Sets the influences from the same number of `weights` for each vertex, which it reorders. They
/// need not add up to 1. A vertex with none above zero follows the first joint.
void set_influences(Geometry& geometry, std::span<JointWeight> weights);

/// Makes each vertex `i` a copy of the present vertex `sources[i]`, with all that follows it. The
/// indices are the caller's to change.
void select_vertices(Geometry& geometry, std::span<const std::uint32_t> sources);

/// Gives each triangle vertices of its own, with its normal.
void make_flat(Geometry& geometry);
/// Gives each vertex the normal of a triangle that uses it.
void set_face_normals(std::span<Vertex> vertices, std::span<const std::uint32_t> triangles);

/// Makes each normal unit length. One that is zero becomes that of a triangle which uses it.
void repair_normals(Geometry& geometry);

/// Tangents along increasing U, averaged over each vertex's triangles by their angles there, as
/// MikkTSpace does. A vertex where the UVs mirror is split. The normals must be unit length.
void make_tangents(Geometry& geometry);

/// Makes each tangent unit length with a sign of ±1. One that is zero becomes any that is square to
/// its normal.
void repair_tangents(std::span<Vertex> vertices);

}  // namespace helio::cooking
