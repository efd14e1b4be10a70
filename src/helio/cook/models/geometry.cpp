#include "helio/cook/models/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "helio/core/portable_math.hpp"

namespace helio::cooking {
namespace {

Vec3 direction_in_plane(Vec3 vector, Vec3 normal) {
  return direction_of(vector - normal * glm::dot(vector, normal));
}

/// The vertex at a corner of a triangle, then the next two around it.
std::array<const Vertex*, 3> triangle_from(std::span<const Vertex> vertices,
                                           std::span<const std::uint32_t> indices,
                                           std::size_t corner) {
  const auto at = [&](std::size_t step) {
    return &vertices[indices[corner - corner % 3 + (corner + step) % 3]];
  };
  return {at(0), at(1), at(2)};
}

Vec3 face_normal(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices,
                 std::size_t corner) {
  const auto [a, b, c] = triangle_from(vertices, indices, corner - corner % 3);
  const Vec3 normal =
      direction_of(glm::cross(b->position - a->position, c->position - a->position));
  return normal != Vec3(0) ? normal : Vec3(0, 1, 0);
}

/// One triangle's share of the tangent at a corner, with its sign in `w`; or zero.
Vec4 corner_tangent(const Geometry& geometry, std::size_t corner) {
  const auto [a, b, c] = triangle_from(geometry.vertices, geometry.indices, corner);
  const Vec3 first = b->position - a->position;
  const Vec3 second = c->position - a->position;
  const Vec2 first_uv = b->uv - a->uv;
  const Vec2 second_uv = c->uv - a->uv;
  const float area = first_uv.x * second_uv.y - first_uv.y * second_uv.x;
  if (!std::isnormal(area)) {
    return Vec4(0);
  }
  const float turn = area > 0 ? 1.0F : -1.0F;
  const Vec3 along_u =
      direction_in_plane((first * second_uv.y - second * first_uv.y) * turn, a->normal);
  const Vec3 along_v = (second * first_uv.x - first * second_uv.x) * turn;
  const float cosine =
      glm::dot(direction_in_plane(first, a->normal), direction_in_plane(second, a->normal));
  const auto angle = static_cast<float>(portable::acos(std::clamp(cosine, -1.0F, 1.0F)));
  // A normal map's green points up the image, which is towards less V.
  return {along_u * angle, glm::dot(glm::cross(a->normal, along_u), along_v) > 0 ? -1 : 1};
}

template <class T>
void select_from(std::vector<T>& stream, std::size_t each, std::span<const std::uint32_t> sources) {
  std::vector<T> selected(sources.size() * each);
  for (std::size_t vertex = 0; vertex < sources.size(); ++vertex) {
    std::copy_n(stream.data() + sources[vertex] * each, each, selected.data() + vertex * each);
  }
  stream = std::move(selected);
}

/// `weights` are heaviest first. The first takes what rounding the others down leaves.
void round_weights(std::span<const JointWeight> weights, std::span<Influence> rounded) {
  double total = 0;
  for (const JointWeight& one : weights) {
    total += std::max(one.weight, 0.0F);
  }
  int rest = 0xffff;
  for (std::size_t index = weights.size(); index-- > 0;) {
    if (const auto [joint, weight] = weights[index]; weight > 0) {
      rounded[index] = {static_cast<std::uint16_t>(joint),
                        static_cast<std::uint16_t>(weight / total * 0xffff)};
      rest -= rounded[index].weight;
    }
  }
  rounded[0].weight += static_cast<std::uint16_t>(rest);
}

}  // namespace

// The square is a double, so that no float overflows it.
Vec3 direction_of(Vec3 vector) {
  const glm::dvec3 wide(vector);
  const double square = glm::dot(wide, wide);
  return std::isnormal(square) ? Vec3(wide / std::sqrt(square)) : Vec3(0);
}

Vec4 finite_or_zero(Vec4 vector) {
  for (int part = 0; part < 4; ++part) {
    vector[part] = std::isfinite(vector[part]) ? vector[part] : 0;
  }
  return vector;
}

void set_influences(Geometry& geometry, std::span<JointWeight> weights) {
  const std::size_t given = weights.size() / geometry.vertices.size();
  std::size_t kept = 1;
  for (std::size_t first = 0; first < weights.size(); first += given) {
    const std::span<JointWeight> own = weights.subspan(first, given);
    std::ranges::sort(own, {},
                      [](const JointWeight& one) { return std::pair(-one.weight, one.joint); });
    while (kept < given && own[kept].weight > 0) {
      ++kept;
    }
  }
  geometry.influences.assign(kept * geometry.vertices.size(), {});
  for (std::size_t vertex = 0; vertex < geometry.vertices.size(); ++vertex) {
    round_weights(weights.subspan(vertex * given, kept),
                  std::span(geometry.influences).subspan(vertex * kept, kept));
  }
}

void select_vertices(Geometry& geometry, std::span<const std::uint32_t> sources) {
  std::vector<const MorphDelta*> delta_of;
  for (std::vector<MorphDelta>& target : geometry.targets) {
    delta_of.assign(geometry.vertices.size(), nullptr);
    for (const MorphDelta& delta : target) {
      delta_of[delta.vertex] = &delta;
    }
    std::vector<MorphDelta> selected;
    for (std::uint32_t vertex = 0; vertex < sources.size(); ++vertex) {
      if (const MorphDelta* const delta = delta_of[sources[vertex]]) {
        selected.emplace_back(*delta).vertex = vertex;
      }
    }
    target = std::move(selected);
  }
  select_from(geometry.influences, geometry.influences_each(), sources);
  select_from(geometry.second_uvs, geometry.second_uvs.empty() ? 0 : 1, sources);
  select_from(geometry.vertices, 1, sources);
}

void make_flat(Geometry& geometry) {
  select_vertices(geometry, geometry.indices);
  std::ranges::iota(geometry.indices, 0U);
  set_face_normals(geometry.vertices, geometry.indices);
}

void set_face_normals(std::span<Vertex> vertices, std::span<const std::uint32_t> triangles) {
  for (std::size_t corner = 0; corner < triangles.size(); ++corner) {
    vertices[triangles[corner]].normal = face_normal(vertices, triangles, corner);
  }
}

void repair_normals(Geometry& geometry) {
  for (Vertex& vertex : geometry.vertices) {
    vertex.normal = direction_of(vertex.normal);
  }
  for (std::size_t corner = 0; corner < geometry.indices.size(); ++corner) {
    if (Vec3& normal = geometry.vertices[geometry.indices[corner]].normal; normal == Vec3(0)) {
      normal = geometry.topology == Topology::Triangles
                   ? face_normal(geometry.vertices, geometry.indices, corner)
                   : Vec3(0, 1, 0);
    }
  }
}

void make_tangents(Geometry& geometry) {
  std::vector<Vec4> sums(geometry.vertices.size(), Vec4(0));
  std::vector<std::uint32_t> sources(sums.size());
  std::ranges::iota(sources, 0U);
  std::vector<std::uint32_t> mirrored(sums.size());  // Each one's twin, or zero.
  std::vector<std::uint32_t> indices = geometry.indices;
  for (std::size_t corner = 0; corner < indices.size(); ++corner) {
    const Vec4 share = corner_tangent(geometry, corner);
    std::uint32_t& index = indices[corner];
    if (share.w * sums[index].w < 0) {
      if (mirrored[index] == 0) {
        mirrored[index] = static_cast<std::uint32_t>(sums.size());
        sums.emplace_back(0);
        sources.push_back(index);
      }
      index = mirrored[index];
    }
    if (share.w != 0) {
      sums[index] = Vec4(Vec3(sums[index]) + Vec3(share), share.w);
    }
  }
  select_vertices(geometry, sources);
  geometry.indices = std::move(indices);
  for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
    geometry.vertices[vertex].tangent = sums[vertex];
  }
}

void repair_tangents(std::span<Vertex> vertices) {
  for (Vertex& vertex : vertices) {
    Vec3 along = direction_of(Vec3(vertex.tangent));
    if (along == Vec3(0)) {
      const Vec3 axis = std::abs(vertex.normal.x) < 0.9F ? Vec3(1, 0, 0) : Vec3(0, 0, 1);
      along = direction_in_plane(axis, vertex.normal);
    }
    vertex.tangent = Vec4(along, vertex.tangent.w < 0 ? -1 : 1);
  }
}

}  // namespace helio::cooking
