#include "helio/cook/models/model_builder.hpp"

#include <map>

namespace helio::cooking {

struct ModelBuilder::Arrays {
  std::vector<PackedVertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<ModelPart> parts;
  std::vector<MeshLevel> levels;
  std::vector<Vec2> second_uvs;
  std::vector<Influence> influences;
  std::vector<MorphTarget> targets;
  std::vector<MorphDelta> deltas;
  std::string names;

  std::map<std::size_t, Mesh> primitive_by_unposed;
  std::map<std::size_t, std::uint32_t> mesh_by_posed;
  std::map<std::string, std::uint32_t> material_by_bytes;
};

ModelBuilder::ModelBuilder(const ModelPlan& plan, JobPool& jobs)
    : plan_(plan), has_skeleton_(plan.has_skeleton()), packed_(plan.posed.size()) {
  std::vector<std::span<const Vertex>> meshes;
  meshes.reserve(plan.posed.size());
  for (const PosedMesh& posed : plan.posed) {
    meshes.push_back(plan.vertices_of(posed));
  }
  const std::vector<float> steps = choose_steps(meshes);
  jobs.parallel_for(meshes.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
    PackedMesh& mesh = packed_[index];
    mesh.grid = grid_over(bounds_of(meshes[index]), steps[index]);
    mesh.vertices = pack(meshes[index], mesh.grid);
    for (const PackedVertex& vertex : mesh.vertices) {
      mesh.bounds.include(unpack_position(vertex, mesh.grid));
    }
    if (const PosedMesh& posed = plan.posed[index]; posed.unposed == index) {
      mesh.levels = make_levels(plan.primitive_of(posed).geometry);
    }
  });
}

Mesh ModelBuilder::add_primitive(Arrays& arrays, std::size_t unposed) const {
  const PosedMesh& posed = plan_.posed[unposed];
  const Geometry& geometry = plan_.primitive_of(posed).geometry;
  std::vector<MorphTarget> targets(geometry.targets.size());
  for (std::size_t index = 0; index < targets.size(); ++index) {
    targets[index] = {
        append_slice(arrays.names, plan_.source.meshes[posed.mesh].target_names[index]),
        append_slice(arrays.deltas, geometry.targets[index])};
  }
  Mesh mesh{.indices = append_slice(arrays.indices, geometry.indices),
            .second_uvs = append_slice(arrays.second_uvs, geometry.second_uvs),
            .influences = append_slice(arrays.influences, geometry.influences),
            .targets = append_slice(arrays.targets, targets),
            .topology = geometry.topology,
            .unlit = geometry.topology != Topology::Triangles && !geometry.has_normals,
            .faceted = geometry.topology == Topology::Triangles && !geometry.has_normals};
  std::vector<MeshLevel> levels;
  for (const DetailLevel& level : packed_[unposed].levels) {
    levels.push_back({append_slice(arrays.indices, level.indices), level.error});
  }
  mesh.levels = append_slice(arrays.levels, levels);
  if (geometry.deforms()) {
    mesh.bind_vertices = append_slice(arrays.vertices, packed_[unposed].vertices);
    mesh.bind_grid = packed_[unposed].grid;
  }
  return mesh;
}

std::uint32_t ModelBuilder::add_mesh(Arrays& arrays, std::size_t posed) const {
  const auto [found, fresh] = arrays.mesh_by_posed.emplace(posed, arrays.meshes.size());
  if (fresh) {
    const std::size_t unposed = plan_.posed[posed].unposed;
    if (!arrays.primitive_by_unposed.contains(unposed)) {
      arrays.primitive_by_unposed[unposed] = add_primitive(arrays, unposed);
    }
    Mesh& mesh = arrays.meshes.emplace_back(arrays.primitive_by_unposed[unposed]);
    const PackedMesh& packed = packed_[posed];
    const bool as_bound = mesh.bind_vertices.count > 0 && packed.grid == mesh.bind_grid &&
                          packed.vertices == packed_[unposed].vertices;
    mesh.vertices = as_bound ? mesh.bind_vertices : append_slice(arrays.vertices, packed.vertices);
    mesh.bounds = packed.bounds;
    mesh.grid = packed.grid;
  }
  return found->second;
}

std::uint32_t ModelBuilder::add_material(Arrays& arrays, const Material& material) {
  const auto [found, fresh] = arrays.material_by_bytes.emplace(
      as_text(std::as_bytes(std::span(&material, 1))), arrays.materials.size());
  if (fresh) {
    arrays.materials.push_back(material);
  }
  return found->second;
}

BuiltModel ModelBuilder::build(const PlannedModel& model) const {
  Arrays arrays;
  for (const PlannedPart& part : model.parts) {
    const SourcePrimitive& primitive = plan_.primitive_of(plan_.posed[part.posed]);
    arrays.parts.push_back({part.transform, add_mesh(arrays, part.posed),
                            add_material(arrays, plan_.source.material_of(primitive).material),
                            has_skeleton_ ? part.node : no_index, part.skin, part.in_node});
  }
  BuiltModel built{encode_model({arrays.vertices, arrays.indices, arrays.meshes, arrays.materials,
                                 arrays.parts, arrays.levels, arrays.second_uvs, arrays.influences,
                                 arrays.targets, arrays.deltas, arrays.names})};
  for (const Material& material : arrays.materials) {
    for (const auto slot : texture_slots) {
      built.textures.insert((material.*slot).texture);
    }
  }
  built.textures.erase(Guid());
  return built;
}

}  // namespace helio::cooking
