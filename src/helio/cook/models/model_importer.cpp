// A model file becomes a model of its whole default scene; and, for use as a prefab, a scene of its
// nodes and a model of each mesh.
#include <algorithm>
#include <cmath>

#include "helio/cook/gltf/triangles.hpp"
#include "helio/cook/models/model_builder.hpp"
#include "helio/cook/models/model_parts.hpp"
#include "helio/cook/models/model_textures.hpp"
#include "helio/cook/textures/build_texture.hpp"
#include "helio/cook/textures/decode_image.hpp"
#include "helio/core/serialize.hpp"
#include "helio/scene/node.hpp"
#include "helio/scene/scene_data.hpp"
#include "helio/scene/visuals.hpp"

namespace helio::cooking {
namespace {

constexpr std::size_t max_triangles = 10'000'000;  ///< Over all meshes, each once.
constexpr std::size_t max_vertices = 3 * max_triangles;
constexpr std::size_t max_parts = 1'000'000;

struct ModelSettings {
  float scale = 1;
};

void describe(Description<ModelSettings>& type) {
  type.field("scale", &ModelSettings::scale, "Metres in each of the file's units.",
             {.min = 1e-6, .max = 1e6});
}

/// One of the file's meshes.
struct ImportedMesh {
  Guid alone;                    ///< The model of it by itself.
  std::vector<ModelPart> parts;  ///< In the whole model, with no transform yet.
};

Status check_limits(const gltf::Document& document) {
  std::size_t triangles = 0;
  for (const gltf::MeshSource& mesh : document.meshes) {
    for (const gltf::Primitive& primitive : mesh.primitives) {
      triangles += gltf::triangle_count(primitive);
      if (triangles > max_triangles || primitive.positions->count() > max_vertices) {
        return Failure(
            primitive.origin.error(text("the file is over the limit of {} triangles or {} vertices",
                                        max_triangles, max_vertices)));
      }
    }
  }
  std::size_t parts = 0;
  for (const gltf::NodeSource& node : document.nodes) {
    parts += node.mesh ? document.meshes[*node.mesh].primitives.size() : 0;
  }
  if (parts > max_parts) {
    return fail("its nodes draw {} primitives, over the limit of {}", parts, max_parts);
  }
  return {};
}

Result<std::vector<ImportedMesh>> import_meshes(Import& import, const gltf::Document& document,
                                                ModelBuilder& whole) {
  const gltf::MaterialSource default_material;
  UniqueNames names;
  std::vector<ImportedMesh> meshes;
  for (const gltf::MeshSource& source : document.meshes) {
    const std::string part =
        text("{}{}", mesh_part_prefix, names.take(source.name, std::to_string(meshes.size())));
    ImportedMesh& mesh = meshes.emplace_back(Import::guid_of(import.guid(), part));
    ModelBuilder alone;
    for (const gltf::Primitive& primitive : source.primitives) {
      const gltf::MaterialSource& look =
          primitive.material ? document.materials[*primitive.material] : default_material;
      const Geometry geometry = HELIO_TRY(gltf::read_triangles(primitive, look.normal_mapped));
      if (!geometry.indices.empty()) {
        alone.add_part({{}, alone.add_mesh(geometry), alone.add_material(look.material)});
        mesh.parts.push_back({{}, whole.add_mesh(geometry), whole.add_material(look.material)});
      }
    }
    HELIO_TRY(import.emit(part, asset_type::model, alone.encode(), alone.textures()));
  }
  return meshes;
}

void scale_roots(std::span<gltf::NodeSource> nodes, float scale) {
  for (gltf::NodeSource& node : nodes) {
    if (!node.parent) {
      node.pose.position *= scale;
      node.pose.scale *= scale;
      node.transform = to_affine(Pose{.scale = Vec3(scale)}) * node.transform;
    }
  }
}

bool is_finite(const Affine& transform) {
  return std::ranges::all_of(std::bit_cast<std::array<float, 12>>(transform),
                             [](float number) { return std::isfinite(number); });
}

Status place_meshes(std::span<const gltf::NodeSource> nodes, std::span<const ImportedMesh> meshes,
                    ModelBuilder& whole) {
  std::vector<Affine> placed;
  for (const gltf::NodeSource& node : nodes) {
    placed.push_back(node.parent ? placed[*node.parent] * node.transform : node.transform);
    if (!is_finite(placed.back()) || !is_finite(to_affine(node.pose))) {
      return fail("nodes[{}]: its transform is too large to work with", node.index_in_file);
    }
    if (node.mesh) {
      for (const ModelPart& part : meshes[*node.mesh].parts) {
        whole.add_part({placed.back(), part.mesh, part.material});
      }
    }
  }
  return {};
}

template <class T>
void add_component(SceneNode& node, const T& component) {
  *static_cast<T*>(node.components.emplace_back(type_of<T>()).data()) = component;
}

Status emit_scene(Import& import, std::span<const gltf::NodeSource> sources,
                  std::span<const ImportedMesh> meshes) {
  UniqueNames uids;
  std::vector<SceneNode> nodes;
  std::set<Guid> models;
  for (const gltf::NodeSource& source : sources) {
    SceneNode& node = nodes.emplace_back();
    node.uid = uids.take(source.name, text("node{}", source.index_in_file));
    node.name = source.name.empty() ? node.uid : source.name;
    node.source = import.guid();
    node.parent = source.parent ? cooked_reference(*source.parent) : Entity();
    add_component(node, Transform{source.pose});
    if (source.mesh && !meshes[*source.mesh].parts.empty()) {
      add_component(node, Model{.asset = meshes[*source.mesh].alone});
      models.insert(meshes[*source.mesh].alone);
    }
  }
  return import.emit(scene_part, asset_type::scene, encode_scene(nodes), models);
}

Status import_model(Import& import) {
  gltf::Document document =
      HELIO_TRY(gltf::read_document(import.source(), [&](const std::string& relative) {
        return import.read_file(path_beside(import, relative));
      }));
  for (const Error& warning : document.warnings) {
    import.warn(warning.place, warning.message);
  }
  HELIO_TRY(check_limits(document));
  HELIO_TRY(import_textures(import, document));
  ModelBuilder whole;
  const std::vector<ImportedMesh> meshes = HELIO_TRY(import_meshes(import, document, whole));
  scale_roots(document.nodes, import.settings<ModelSettings>().scale);
  HELIO_TRY(place_meshes(document.nodes, meshes, whole));
  HELIO_TRY(emit_scene(import, document.nodes, meshes));
  return import.emit({}, asset_type::model, whole.encode(), whole.textures());
}

}  // namespace

Importer model_importer() {
  return {.type = asset_type::model,
          .matches = {".gltf", ".glb"},
          .version = text("2 {} {} {} {} {}", hash_bytes(encode_model({})),
                          fingerprint(type_of<Transform>()), fingerprint(type_of<Model>()),
                          texture_builder_version, decoder_versions()),
          .settings = &type_of<ModelSettings>(),
          .stage = Stage::Models,
          .run = import_model};
}

}  // namespace helio::cooking
