#include <algorithm>
#include <numeric>
#include <ranges>

#include "helio/cook/assimp/conversion.hpp"

namespace helio::foreign {
namespace {

using cooking::Geometry;

Vec3 vector_at(const aiVector3D* vectors, std::size_t index) {
  return vectors != nullptr ? Vec3(cooking::finite_or_zero(Vec4(to_vec3(vectors[index]), 0)))
                            : Vec3(0);
}

/// Null if the mesh lacks that set.
const aiVector3D* uvs_of(const aiMesh& mesh, std::size_t set) {
  return set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? mesh.mTextureCoords[set] : nullptr;
}

Vec2 flipped(Vec3 uv) {
  return {uv.x, 1 - uv.y};
}

/// Tangents are made anew, since exporters do not agree on which way their bitangents point.
Status read_vertices(const aiMesh& mesh, const cooking::SourceMaterial& material,
                     Geometry& geometry) {
  const auto [first_set, second_set] = material.kept_uv_sets();
  geometry.has_normals = mesh.mNormals != nullptr;
  geometry.vertices.resize(mesh.mNumVertices);
  for (std::size_t index = 0; index < mesh.mNumVertices; ++index) {
    Vertex& vertex = geometry.vertices[index];
    vertex = {.position = to_vec3(mesh.mVertices[index]),
              .normal = vector_at(mesh.mNormals, index),
              .uv = flipped(vector_at(uvs_of(mesh, first_set), index))};
    if (!cooking::is_within_reach(vertex.position)) {
      return fail("the position of a vertex is not a finite number below 1e15");
    }
    if (mesh.mColors[0] != nullptr) {
      const aiColor4D& color = mesh.mColors[0][index];
      vertex.color =
          glm::clamp(cooking::finite_or_zero({color.r, color.g, color.b, color.a}), 0.0F, 1.0F);
    }
    if (const aiVector3D* const uvs = uvs_of(mesh, second_set)) {
      geometry.second_uvs.push_back(flipped(vector_at(uvs, index)));
    }
  }
  return {};
}

/// A mesh with no faces is a cloud of points.
Result<std::vector<std::uint32_t>> read_faces(const aiMesh& mesh, Topology topology) {
  std::vector<std::uint32_t> indices;
  if (mesh.mNumFaces == 0 && topology == Topology::Points) {
    indices.resize(mesh.mNumVertices);
    std::ranges::iota(indices, 0U);
  }
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices == corners_of(topology)) {
      indices.insert(indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
    }
  }
  if (!indices.empty() && std::ranges::max(indices) >= mesh.mNumVertices) {
    return fail("a face uses a vertex that is not there");
  }
  return indices;
}

std::vector<MorphDelta> deltas_of(const aiAnimMesh& shape, std::span<const Vertex> vertices) {
  std::vector<MorphDelta> deltas;
  for (std::uint32_t index = 0; index < vertices.size() && index < shape.mNumVertices; ++index) {
    const auto change = [&](const aiVector3D* changed, Vec3 from) {
      return changed != nullptr ? vector_at(changed, index) - from : Vec3(0);
    };
    const MorphDelta delta{index, change(shape.mVertices, vertices[index].position),
                           change(shape.mNormals, vertices[index].normal)};
    if (delta.position != Vec3(0) || delta.normal != Vec3(0)) {
      deltas.push_back(delta);
    }
  }
  return deltas;
}

double size_of(std::span<const MorphDelta> deltas) {
  double size = 0;
  for (const MorphDelta& delta : deltas) {
    size += glm::length(delta.position) + glm::length(delta.normal);
  }
  return size;
}

/// Assimp has a mesh for each material of a node's. This joins them again, with one skin.
class MeshConverter {
 public:
  MeshConverter(Conversion& conversion, std::size_t node) : conversion_(conversion), node_(node) {}

  Status add(const aiMesh& source) {
    cooking::SourceModel& model = conversion_.model;
    cooking::SourcePrimitive primitive;
    if (source.mMaterialIndex < conversion_.materials.size()) {
      primitive.material = conversion_.materials[source.mMaterialIndex];
    }
    for (const Topology topology : {Topology::Triangles, Topology::Lines, Topology::Points}) {
      Geometry& geometry = primitive.geometry;
      geometry = {.topology = topology, .indices = HELIO_TRY(read_faces(source, topology))};
      if (geometry.indices.empty()) {
        continue;
      }
      HELIO_TRY(conversion_.allowance.spend(Counted::Corners, geometry.indices.size()));
      HELIO_TRY(conversion_.allowance.spend(Counted::Vertices, source.mNumVertices));
      HELIO_TRY(read_vertices(source, model.material_of(primitive), geometry));
      HELIO_TRY(read_weights(source, geometry));
      HELIO_TRY(read_shapes(source, geometry));
      mesh.primitives.push_back(std::move(primitive));
      primitive = {.material = mesh.primitives.back().material};
    }
    return {};
  }

  cooking::SourceMesh mesh;
  std::vector<SkinJoint> skin;

 private:
  std::uint32_t joint_for(std::size_t node, const Affine& inverse_bind) {
    const auto [found, fresh] = joint_by_node_.emplace(node, skin.size());
    if (fresh) {
      skin.push_back({inverse_bind, static_cast<std::uint32_t>(node)});
    }
    return found->second;
  }

  Status read_weights(const aiMesh& source, Geometry& geometry) {
    if (source.mNumBones == 0) {
      return {};
    }
    std::vector<std::vector<cooking::JointWeight>> lists(source.mNumVertices);
    std::size_t most = 1;
    for (const aiBone* const bone : std::span(source.mBones, source.mNumBones)) {
      const auto node = conversion_.node_by_name.find(view_of(bone->mName));
      if (node == conversion_.node_by_name.end() ||
          !cooking::is_finite(affine_of(bone->mOffsetMatrix)) || skin.size() >= 0xffff) {
        return fail("the bone \"{}\" is missing, damaged or one too many", view_of(bone->mName));
      }
      const std::uint32_t joint = joint_for(node->second, affine_of(bone->mOffsetMatrix));
      for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        if (weight.mVertexId < lists.size() && weight.mWeight > 0 && weight.mWeight < 1e9F) {
          lists[weight.mVertexId].push_back({joint, weight.mWeight});
          most = std::max(most, lists[weight.mVertexId].size());
        }
      }
    }
    HELIO_TRY(conversion_.allowance.spend(Counted::Influences, lists.size(), most));
    std::vector<cooking::JointWeight> weights(lists.size() * most);
    for (std::size_t vertex = 0; vertex < lists.size(); ++vertex) {
      // A vertex that no bone holds stays with the mesh's own node.
      if (lists[vertex].empty()) {
        lists[vertex].push_back({joint_for(node_, {}), 1});
      }
      std::ranges::copy(lists[vertex], &weights[vertex * most]);
    }
    cooking::set_influences(geometry, weights);
    return {};
  }

  Status read_shapes(const aiMesh& source, Geometry& geometry) {
    HELIO_TRY(conversion_.allowance.spend(Counted::MorphDeltas, source.mNumVertices,
                                          source.mNumAnimMeshes));
    // Assimp's order changes from run to run. Shapes with one name are stages of one channel.
    std::map<std::string_view, std::vector<MorphDelta>> shapes;
    for (const aiAnimMesh* const shape : std::span(source.mAnimMeshes, source.mNumAnimMeshes)) {
      std::vector<MorphDelta> deltas = deltas_of(*shape, geometry.vertices);
      if (std::vector<MorphDelta>& kept = shapes[view_of(shape->mName)];
          size_of(deltas) > size_of(kept)) {
        kept = std::move(deltas);
      }
    }
    for (auto& [name, deltas] : shapes) {
      geometry.targets.push_back(std::move(deltas));
      if (mesh.weights.size() < geometry.targets.size()) {
        mesh.target_names.emplace_back(name);
        mesh.weights.push_back(0);
      }
    }
    return {};
  }

  Conversion& conversion_;
  std::size_t node_;
  std::map<std::size_t, std::uint32_t> joint_by_node_;
};

}  // namespace

// An OBJ file's nodes have no transforms, and an FBX file's get theirs from its own records.
void convert_nodes(Conversion& conversion) {
  const aiNode& root = *conversion.scene.mRootNode;
  const bool obj = conversion.model.format == cooking::ModelFormat::Obj;
  std::vector<cooking::SourceNode>& nodes = conversion.model.nodes;
  std::vector<std::pair<const aiNode*, std::optional<std::size_t>>> waiting = {{&root, {}}};
  while (!waiting.empty()) {
    auto [node, parent] = waiting.back();
    waiting.pop_back();
    // Assimp's root stands for the file.
    if (obj ? node->mNumMeshes > 0 : node != &root) {
      const std::string_view name = node == &root ? "" : view_of(node->mName);
      conversion.node_by_name.emplace(name, nodes.size());
      conversion.nodes.push_back(node);
      nodes.push_back({std::string(name), nodes.size(), parent});
      parent = nodes.size() - 1;
    }
    for (const aiNode* const child :
         std::views::reverse(std::span(node->mChildren, node->mNumChildren))) {
      waiting.emplace_back(child, parent);
    }
  }
  conversion.model.shown_nodes = nodes.size();
}

Status convert_meshes(Conversion& conversion) {
  cooking::SourceModel& model = conversion.model;
  std::map<std::vector<unsigned>, std::size_t> first_users;  // By Assimp's meshes.
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    cooking::SourceNode& node = model.nodes[index];
    const aiNode& source = *conversion.nodes[index];
    const std::vector<unsigned> pieces(source.mMeshes, source.mMeshes + source.mNumMeshes);
    if (pieces.empty()) {
      continue;
    }
    if (const auto [first, fresh] = first_users.emplace(pieces, index); !fresh) {
      node.mesh = model.nodes[first->second].mesh;
      node.skin = model.nodes[first->second].skin;
      continue;
    }
    MeshConverter converter(conversion, index);
    for (const unsigned piece : pieces) {
      const Status added = piece < conversion.scene.mNumMeshes
                               ? converter.add(*conversion.scene.mMeshes[piece])
                               : fail("its mesh is missing");
      if (!added) {
        return Failure(added.error().within(text("\"{}\"", node.name)));
      }
    }
    // Many exporters give a mesh no name of its own.
    converter.mesh.name = node.name;
    node.mesh = model.meshes.size();
    model.meshes.push_back(std::move(converter.mesh));
    if (!converter.skin.empty()) {
      node.skin = model.skins.size();
      model.skins.push_back(std::move(converter.skin));
    }
  }
  return {};
}

}  // namespace helio::foreign
