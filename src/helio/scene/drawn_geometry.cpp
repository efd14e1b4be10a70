#include "helio/scene/drawn_geometry.hpp"

#include <algorithm>
#include <cstring>

#include "helio/scene/skinning.hpp"

namespace helio {
namespace {

constexpr std::uint32_t mesh_levels_in_level = 2;

/// For each mesh.
std::vector<bool> find_drawn_meshes(const ModelData& model) {
  std::vector<bool> drawn(model.meshes.size());
  for (const ModelPart& part : model.parts) {
    drawn[part.mesh] = true;
  }
  return drawn;
}

std::vector<MeshLevel> levels_from(const ModelData& model, const Mesh& mesh, int level) {
  std::vector<MeshLevel> levels = {{mesh.indices}};
  levels.append_range(mesh.levels.of(model.levels));
  levels.erase(levels.begin(),
               levels.begin() + std::min(mesh_levels_in_level * level, mesh.levels.count));
  levels.resize(std::min(levels.size(), max_drawn_levels));
  return levels;
}

/// Numbers the vertices in the order of their first use, and gives how many are used.
std::uint32_t number_by_use(const ModelData& model, const Mesh& mesh,
                            std::span<const MeshLevel> levels, auto take_vertex, auto take_index) {
  std::vector<std::uint32_t> numbers(mesh.vertices.count, no_index);
  std::uint32_t count = 0;
  for (const MeshLevel& level : levels) {
    for (const std::uint32_t index : level.indices.of(model.indices)) {
      if (numbers[index] == no_index) {
        numbers[index] = count++;
        take_vertex(index);
      }
      take_index(numbers[index]);
    }
  }
  return count;
}

/// Each vertex's, in order of target.
std::vector<std::vector<DrawnDelta>> deltas_by_vertex(const ModelData& model, const Mesh& mesh) {
  std::vector<std::vector<DrawnDelta>> lists(mesh.vertices.count);
  for (std::uint32_t number = 0; const MorphTarget& target : mesh.targets.of(model.targets)) {
    for (const auto& [vertex, position, normal, tangent] : target.deltas.of(model.deltas)) {
      lists[vertex].emplace_back(number, position, normal, tangent);
    }
    ++number;
  }
  return lists;
}

std::vector<std::uint32_t> used_vertices(const ModelData& model, const Mesh& mesh,
                                         std::span<const MeshLevel> levels) {
  std::vector<std::uint32_t> used;
  number_by_use(
      model, mesh, levels, [&](std::uint32_t vertex) { used.push_back(vertex); },
      [](std::uint32_t) {});
  return used;
}

Bytes bound_vertices(const ModelData& model, const Mesh& mesh, std::span<const MeshLevel> levels) {
  const std::vector<std::vector<DrawnDelta>> lists = deltas_by_vertex(model, mesh);
  std::vector<DrawnDelta> deltas;
  ByteWriter out;
  for (const std::uint32_t vertex : used_vertices(model, mesh, levels)) {
    const PackedVertex& bound = mesh.bind_vertices.of(model.vertices)[vertex];
    out.write(BoundVertex{bound.position, bound.frame, append_slice(deltas, lists[vertex])});
    for (const Influence influence : influences_of(model, mesh, vertex)) {
      out.write(influence);
    }
  }
  out.write_raw(deltas.data(), std::span(deltas).size_bytes());
  return out.take();
}

template <class T>
void put_next(std::byte*& out, const T& value) {
  std::memcpy(out, &value, sizeof(T));
  out += sizeof(T);
}

}  // namespace

int count_drawn_levels(const ModelData& model) {
  const std::vector<bool> drawn = find_drawn_meshes(model);
  std::uint32_t most = 0;
  for (std::size_t mesh = 0; mesh < drawn.size(); ++mesh) {
    most = std::max(most, drawn[mesh] ? model.meshes[mesh].levels.count : 0);
  }
  return static_cast<int>(1 + (most + mesh_levels_in_level - 1) / mesh_levels_in_level);
}

DrawnGeometry measure_geometry(const ModelData& model, int level) {
  const std::vector<bool> drawn = find_drawn_meshes(model);
  DrawnGeometry geometry{std::vector<DrawnGeometry::Piece>(drawn.size())};
  std::uint32_t vertices = 0;
  std::uint32_t second_uvs = 0;
  std::uint32_t indices = 0;
  const auto next = [](std::uint32_t& total, std::size_t count) {
    const Slice slice{total, static_cast<std::uint32_t>(count)};
    total += slice.count;
    return slice;
  };
  for (std::size_t index = 0; index < drawn.size(); ++index) {
    if (const Mesh& mesh = model.meshes[index]; drawn[index]) {
      std::vector<MeshLevel> levels = levels_from(model, mesh, level);
      std::size_t corners = 0;
      const std::uint32_t used = number_by_use(
          model, mesh, levels, [](std::uint32_t) {}, [&](std::uint32_t) { ++corners; });
      geometry.meshes[index] = {next(vertices, used),
                                next(second_uvs, mesh.second_uvs.count != 0 ? used : 0),
                                next(indices, corners), std::move(levels)};
    }
  }
  geometry.second_uvs_start = vertices * sizeof(PackedVertex);
  geometry.indices_start = geometry.second_uvs_start + second_uvs * sizeof(Vec2);
  geometry.size = geometry.indices_start + indices * sizeof(std::uint32_t);
  for (std::size_t index = 0; index < drawn.size(); ++index) {
    if (const Mesh& mesh = model.meshes[index]; drawn[index] && mesh.bind_vertices.count != 0) {
      geometry.meshes[index].bound_start = geometry.size;
      geometry.size += bound_vertices(model, mesh, geometry.meshes[index].levels).size();
    }
  }
  return geometry;
}

void write_geometry(const ModelData& model, const DrawnGeometry& geometry, std::byte* out) {
  std::byte* vertices = out;
  std::byte* second_uvs = out + geometry.second_uvs_start;
  std::byte* indices = out + geometry.indices_start;
  for (std::size_t index = 0; index < geometry.meshes.size(); ++index) {
    const Mesh& mesh = model.meshes[index];
    const auto take_vertex = [&](std::uint32_t vertex) {
      put_next(vertices, model.vertices[mesh.vertices.first + vertex]);
      if (mesh.second_uvs.count != 0) {
        put_next(second_uvs, model.second_uvs[mesh.second_uvs.first + vertex]);
      }
    };
    if (geometry.meshes[index].indices.count != 0) {
      number_by_use(model, mesh, geometry.meshes[index].levels, take_vertex,
                    [&](std::uint32_t number) { put_next(indices, number); });
    }
    if (const DrawnGeometry::Piece& piece = geometry.meshes[index]; piece.bound_start != 0) {
      std::ranges::copy(bound_vertices(model, mesh, piece.levels), out + piece.bound_start);
    }
  }
}

}  // namespace helio
