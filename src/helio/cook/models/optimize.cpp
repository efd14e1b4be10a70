#include "helio/cook/models/optimize.hpp"

#include <algorithm>
#include <numeric>

#include <meshoptimizer.h>

#include "helio/core/hash.hpp"

namespace helio::cooking {
namespace {

constexpr std::size_t max_levels = 8;
constexpr std::size_t fewest_triangles_to_simplify = 64;

/// `places` has each vertex's new index, or `no_index` if it is unused.
void renumber(Geometry& geometry, std::span<const std::uint32_t> places, std::size_t count) {
  std::vector<std::uint32_t> sources(count);
  for (std::uint32_t vertex = 0; vertex < places.size(); ++vertex) {
    if (places[vertex] != no_index) {
      sources[places[vertex]] = vertex;
    }
  }
  select_vertices(geometry, sources);
  for (std::uint32_t& index : geometry.indices) {
    index = places[index];
  }
}

/// For each vertex, a hash of all that follows it, which may be of any size.
std::vector<std::uint64_t> hash_streams(const Geometry& geometry) {
  std::vector<std::uint64_t> hashes(geometry.vertices.size());
  const std::size_t each = geometry.influences_each();
  for (std::size_t vertex = 0; vertex < hashes.size(); ++vertex) {
    const Vec2 uv = geometry.second_uvs.empty() ? Vec2(0) : geometry.second_uvs[vertex];
    hashes[vertex] =
        hash_bytes(std::as_bytes(std::span(geometry.influences).subspan(vertex * each, each)),
                   std::bit_cast<std::uint64_t>(uv));
  }
  for (std::size_t target = 0; target < geometry.targets.size(); ++target) {
    for (const MorphDelta& delta : geometry.targets[target]) {
      const std::array change = {delta.position, delta.normal, delta.tangent};
      hashes[delta.vertex] =
          hash_bytes(std::as_bytes(std::span(change)), hash_number(target, hashes[delta.vertex]));
    }
  }
  return hashes;
}

void weld(Geometry& geometry) {
  const std::vector<std::uint64_t> hashes = hash_streams(geometry);
  const std::array<meshopt_Stream, 2> streams = {
      {{geometry.vertices.data(), sizeof(Vertex), sizeof(Vertex)},
       {hashes.data(), sizeof(std::uint64_t), sizeof(std::uint64_t)}}};
  std::vector<std::uint32_t> places(hashes.size());
  renumber(geometry, places,
           meshopt_generateVertexRemapMulti(places.data(), geometry.indices.data(),
                                            geometry.indices.size(), places.size(), streams.data(),
                                            streams.size()));
}

void order_triangles(std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
  meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertex_count);
}

void order_vertices(Geometry& geometry) {
  std::vector<std::uint32_t> places(geometry.vertices.size(), no_index);
  std::uint32_t count = 0;
  for (const std::uint32_t index : geometry.indices) {
    places[index] = places[index] == no_index ? count++ : places[index];
  }
  renumber(geometry, places, count);
}

/// A crease may be simplified across, at a cost in error. A seam in the UVs or colours may not.
std::vector<unsigned char> protect_seams(std::span<const Vertex> vertices) {
  std::vector<std::uint32_t> firsts(vertices.size());
  meshopt_generatePositionRemap(firsts.data(), &vertices[0].position.x, vertices.size(),
                                sizeof(Vertex));
  std::vector<unsigned char> flags(vertices.size());
  for (std::size_t index = 0; index < vertices.size(); ++index) {
    const Vertex& first = vertices[firsts[index]];
    if (first.uv != vertices[index].uv || first.color != vertices[index].color) {
      flags[index] = meshopt_SimplifyVertex_Protect;
    }
  }
  return flags;
}

struct MeshPoint {
  std::array<float, 3> position;
  std::uint32_t mesh;
};

/// In order of position, without those that are on a grid of step `coarsest`, and so on every one.
std::vector<MeshPoint> points_that_round(std::span<const std::span<const Vertex>> meshes,
                                         double coarsest) {
  std::vector<MeshPoint> points;
  for (std::uint32_t mesh = 0; mesh < meshes.size(); ++mesh) {
    for (const Vertex& vertex : meshes[mesh]) {
      if (const glm::dvec3 steps = glm::dvec3(vertex.position) / coarsest;
          steps != glm::floor(steps)) {
        points.push_back({std::bit_cast<std::array<float, 3>>(vertex.position), mesh});
      }
    }
  }
  std::ranges::sort(points, {}, &MeshPoint::position);
  return points;
}

}  // namespace

void prepare_geometry(Geometry& geometry, const SourceMaterial& material) {
  // Tangents that come without normals are ignored.
  geometry.has_tangents &= geometry.has_normals;
  if (!geometry.has_tangents) {
    for (Vertex& vertex : geometry.vertices) {
      vertex.tangent = Vec4(0);
    }
  }
  const bool triangles = geometry.topology == Topology::Triangles;
  const bool flat = triangles && !geometry.has_normals;
  if (flat) {
    make_flat(geometry);
  }
  order_vertices(geometry);
  repair_normals(geometry);
  // Faces that are flat with each other now may not be in another pose.
  if (triangles && !(flat && geometry.deforms())) {
    weld(geometry);
  }
  if (triangles && material.images[normal_slot] && !geometry.has_tangents) {
    make_tangents(geometry);
  }
  repair_tangents(geometry.vertices);
  if (triangles && material.material.alpha_mode != AlphaMode::Blend) {
    order_triangles(geometry.indices, geometry.vertices.size());
  }
  order_vertices(geometry);
}

std::vector<DetailLevel> make_levels(const Geometry& geometry) {
  if (geometry.topology != Topology::Triangles) {
    return {};
  }
  constexpr std::array normal_weights = {0.5F, 0.5F, 0.5F};
  constexpr float most_error = 0.25F;  // Of the mesh's size.
  const std::span<const Vertex> vertices = geometry.vertices;
  const std::vector<unsigned char> flags = protect_seams(vertices);
  const float size =
      meshopt_simplifyScale(&vertices[0].position.x, vertices.size(), sizeof(Vertex));
  std::vector<DetailLevel> levels;
  std::span<const std::uint32_t> last = geometry.indices;
  while (levels.size() < max_levels && last.size() >= 3 * fewest_triangles_to_simplify) {
    std::vector<std::uint32_t> indices(last.size());
    float error = 0;
    indices.resize(meshopt_simplifyWithAttributes(
        indices.data(), last.data(), last.size(), &vertices[0].position.x, vertices.size(),
        sizeof(Vertex), &vertices[0].normal.x, sizeof(Vertex), normal_weights.data(),
        normal_weights.size(), flags.data(), last.size() / 6 * 3, most_error,
        meshopt_SimplifyLockBorder | meshopt_SimplifyPermissive, &error));
    if (indices.empty() || indices.size() > last.size() / 4 * 3) {
      break;
    }
    order_triangles(indices, vertices.size());
    // Each is made from the last, so their errors add up.
    error = error * size + (levels.empty() ? 0 : levels.back().error);
    last = levels.emplace_back(std::move(indices), error).indices;
  }
  return levels;
}

std::vector<float> choose_steps(std::span<const std::span<const Vertex>> meshes) {
  std::vector<float> steps(meshes.size());
  std::ranges::transform(meshes, steps.begin(),
                         [](std::span<const Vertex> mesh) { return finest_step(bounds_of(mesh)); });
  if (steps.empty() || std::ranges::min(steps) == std::ranges::max(steps)) {
    return steps;
  }
  // Sets of meshes that touch, each led by its coarsest.
  std::vector<std::uint32_t> leaders(meshes.size());
  std::ranges::iota(leaders, 0U);
  const auto leader_of = [&](std::uint32_t mesh) {
    while (leaders[mesh] != mesh) {
      mesh = leaders[mesh] = leaders[leaders[mesh]];
    }
    return mesh;
  };
  const std::vector<MeshPoint> points = points_that_round(meshes, std::ranges::max(steps));
  for (std::size_t index = 1; index < points.size(); ++index) {
    if (points[index].position == points[index - 1].position) {
      const std::uint32_t one = leader_of(points[index].mesh);
      const std::uint32_t other = leader_of(points[index - 1].mesh);
      leaders[one] = leaders[other] = steps[one] > steps[other] ? one : other;
    }
  }
  for (std::uint32_t mesh = 0; mesh < meshes.size(); ++mesh) {
    steps[mesh] = steps[leader_of(mesh)];
  }
  return steps;
}

std::string optimizer_version() {
  return text("meshoptimizer {}", MESHOPTIMIZER_VERSION);
}

}  // namespace helio::cooking
