#include "helio/cook/cells/rough_mesh.hpp"

#include <algorithm>
#include <numeric>

#include <meshoptimizer.h>

#include "helio/cook/models/optimize.hpp"

namespace helio::cooking {
namespace {

/// Merges equal vertices, and drops those that no triangle uses.
template <class Corner>
void weld_equal(std::vector<Corner>& vertices, std::vector<std::uint32_t>& indices) {
  std::vector<std::uint32_t> places(vertices.size());
  std::vector<Corner> welded(meshopt_generateVertexRemap(places.data(), indices.data(),
                                                         indices.size(), vertices.data(),
                                                         vertices.size(), sizeof(Corner)));
  meshopt_remapVertexBuffer(welded.data(), vertices.data(), vertices.size(), sizeof(Corner),
                            places.data());
  meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), places.data());
  vertices = std::move(welded);
}

/// For each vertex, the first that has its position.
std::vector<std::uint32_t> first_at_each_position(const RoughMesh& mesh) {
  std::vector<std::uint32_t> firsts(mesh.vertices.size());
  if (!firsts.empty()) {
    meshopt_generatePositionRemap(firsts.data(), &mesh.vertices[0].position.x, firsts.size(),
                                  sizeof(RoughVertex));
  }
  return firsts;
}

/// Its length is twice the triangle's area.
Vec3 area_of(const RoughMesh& mesh, std::size_t triangle) {
  const auto corner = [&](std::size_t index) {
    return mesh.vertices[mesh.indices[3 * triangle + index]].position;
  };
  return glm::cross(corner(1) - corner(0), corner(2) - corner(0));
}

}  // namespace

Box RoughMesh::bounds() const {
  Box box;
  for (const RoughVertex& vertex : vertices) {
    box.include(vertex.position);
  }
  return box;
}

void append_placed(RoughMesh& whole, const RoughMesh& mesh, const Affine& transform, Vec3 tint) {
  const auto first = static_cast<std::uint32_t>(whole.vertices.size());
  for (const auto& [position, color] : mesh.vertices) {
    whole.vertices.push_back({transform.transform_point(position), color * tint});
  }
  const std::size_t second = transform.determinant() < 0 ? 2 : 1;
  for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
    for (const std::size_t offset : {std::size_t{0}, second, 3 - second}) {
      whole.indices.push_back(first + mesh.indices[corner + offset]);
    }
  }
  whole.double_sided |= mesh.double_sided;
}

bool is_sheet(const RoughMesh& mesh) {
  // The areas of a closed surface cancel, and so do those of leaves that face every way.
  glm::dvec3 net(0);
  double total = 0;
  for (std::size_t triangle = 0; triangle < mesh.triangles(); ++triangle) {
    const glm::dvec3 area = area_of(mesh, triangle);
    net += area;
    total += glm::length(area);
  }
  return glm::length(net) > total / 3;
}

bool comes_before(Vec3 one, Vec3 other) {
  return std::tie(one.x, one.y, one.z) < std::tie(other.x, other.y, other.z);
}

std::vector<Vec3> open_edges(const RoughMesh& mesh) {
  const std::vector<std::uint32_t> firsts = first_at_each_position(mesh);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges(mesh.indices.size());
  for (std::size_t corner = 0; corner < edges.size(); ++corner) {
    const std::size_t next = corner % 3 == 2 ? corner - 2 : corner + 1;
    edges[corner] = {firsts[mesh.indices[corner]], firsts[mesh.indices[next]]};
  }
  std::ranges::sort(edges);
  std::vector<Vec3> ends;
  for (const auto& [from, to] : edges) {
    if (!std::ranges::binary_search(edges, std::pair(to, from))) {
      ends.push_back(mesh.vertices[from].position);
    }
  }
  std::ranges::sort(ends, comes_before);
  return ends;
}

void simplify(RoughMesh& mesh, std::span<const Vec3> fixed, std::size_t triangles, float error) {
  if (mesh.triangles() <= triangles) {
    return;
  }
  weld_equal(mesh.vertices, mesh.indices);
  std::vector<unsigned char> locks(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, locks.begin(), [&](const RoughVertex& vertex) {
    return std::ranges::binary_search(fixed, vertex.position, comes_before)
               ? meshopt_SimplifyVertex_Lock
               : 0;
  });
  constexpr std::array color_weights = {0.5F, 0.5F, 0.5F};
  const RoughVertex& first = mesh.vertices.front();
  mesh.indices.resize(meshopt_simplifyWithAttributes(
      mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), &first.position.x,
      mesh.vertices.size(), sizeof(RoughVertex), &first.color.x, sizeof(RoughVertex),
      color_weights.data(), color_weights.size(), locks.data(), 3 * triangles, error,
      meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive | meshopt_SimplifyPrune));
  weld_equal(mesh.vertices, mesh.indices);
  mesh.indices.shrink_to_fit();
}

Bytes encode_rough(const RoughMesh& mesh) {
  constexpr float crease_cosine = 0.7F;
  const std::vector<std::uint32_t> firsts = first_at_each_position(mesh);
  std::vector<Vec3> smooth(mesh.vertices.size(), Vec3(0));
  for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    smooth[firsts[mesh.indices[corner]]] += area_of(mesh, corner / 3);
  }
  std::vector<Vertex> vertices(mesh.indices.size());
  for (std::size_t corner = 0; corner < vertices.size(); ++corner) {
    const auto& [position, color] = mesh.vertices[mesh.indices[corner]];
    const Vec3 face = direction_of(area_of(mesh, corner / 3));
    const Vec3 shared = direction_of(smooth[firsts[mesh.indices[corner]]]);
    vertices[corner] = {.position = position,
                        .normal = glm::dot(face, shared) > crease_cosine ? shared : face,
                        .color = Vec4(glm::clamp(color, 0.0F, 1.0F), 1)};
  }
  std::vector<std::uint32_t> indices(vertices.size());
  std::ranges::iota(indices, 0U);
  weld_equal(vertices, indices);
  std::vector<MeshLevel> levels;
  for (const DetailLevel& level : make_levels({.indices = indices, .vertices = vertices})) {
    levels.push_back({append_slice(indices, level.indices), level.error});
  }
  return encode_model(vertices, indices,
                      {.metallic = 0,
                       .roughness = 0.9F,
                       .double_sided = static_cast<std::uint8_t>(mesh.double_sided)},
                      {}, levels);
}

}  // namespace helio::cooking
