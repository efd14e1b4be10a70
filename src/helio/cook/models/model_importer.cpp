// A model file becomes a model of its whole default scene; and, for use as a prefab, a scene of its
// nodes and a model of each mesh; and a skeleton and clips.
#include "helio/cook/assimp/read_foreign.hpp"
#include "helio/cook/gltf/read_gltf.hpp"
#include "helio/cook/models/model_builder.hpp"
#include "helio/cook/models/model_rig.hpp"
#include "helio/cook/models/model_textures.hpp"
#include "helio/cook/models/read_model.hpp"
#include "helio/core/serialize.hpp"
#include "helio/physics/components.hpp"
#include "helio/scene/node.hpp"

namespace helio::cooking {
namespace {

struct ModelSettings {
  float scale = 1;
  ModelCollider collider = ModelCollider::None;
  float light_scale = 1;
  std::string animation;
  float time = 0;
};

void describe(Description<ModelSettings>& type) {
  type.field("scale", &ModelSettings::scale,
             "Metres in each of the file's units. An FBX file's own units are applied as well.",
             {.min = 1e-6, .max = 1e6})
      .field("collider", &ModelSettings::collider,
             "The shape of the `Collider` that each of the prefab's meshes gets.")
      .field("light_scale", &ModelSettings::light_scale,
             "Multiplies the intensity of the file's lights.", {.min = 0, .max = 1e6})
      .field("animation", &ModelSettings::animation,
             "A clip's name, or its index. The model is frozen in a pose of it.")
      .field("time", &ModelSettings::time, "When in that clip.", {.unit = "s"});
}

Status import_model(Import& import) {
  const auto& settings = import.settings<ModelSettings>();
  const Naming naming = naming_in(format_of(import.source()));
  Allowance allowance;
  SourceModel source = HELIO_TRY(read_model(
      import.source(),
      [&](const std::string& written) { return import.read_beside(written, naming); }, allowance));
  transform_roots(source, Pose().rotation, settings.scale);
  ModelPlan plan = HELIO_TRY(
      plan_model(std::move(source), settings.animation, settings.time, allowance, import.jobs()));
  HELIO_TRY(import_textures(import, plan));
  for (const Error& warning : plan.source.warnings) {
    import.warn(warning.place, warning.message);
  }
  const ModelBuilder builder(plan, import.jobs());
  for (const PlannedModel& model : plan.models) {
    const BuiltModel built = builder.build(model);
    HELIO_TRY(import.emit(model.part, asset_type::model, built.cooked, built.textures));
  }
  HELIO_TRY(emit_animations(import, plan));
  return emit_prefab(import, plan, settings.collider, settings.light_scale);
}

std::uint64_t memory_for_model(ByteSpan source) {
  const ModelFormat format = format_of(source);
  if (format == ModelFormat::Gltf) {
    return gltf::estimate_memory(source, texture_importer().memory);
  }
  // Assimp holds the file, its own scene and ours. Binary FBX is compressed.
  return source.size() * (format == ModelFormat::Fbx ? 60 : 25);
}

std::uint64_t hash_of_layouts() {
  std::uint64_t hash =
      hash_bytes(encode_model({}), hash_bytes(encode_clip({}), hash_bytes(encode_skeleton({}))));
  for (const Type* const component : {&type_of<Transform>(), &type_of<Model>(), &type_of<Camera>(),
                                      &type_of<Light>(), &type_of<Collider>()}) {
    hash = hash_number(fingerprint(*component), hash);
  }
  return hash;
}

}  // namespace

Importer model_importer() {
  return {.type = asset_type::model,
          .matches = {".gltf", ".glb", ".fbx", ".obj"},
          .version = text("11 {} {} {} {} {} {}", hash_of_layouts(), optimizer_version(),
                          gltf::draco_version(), foreign::assimp_version(), texture_builder_version,
                          decoder_versions()),
          .settings = &type_of<ModelSettings>(),
          .stage = Stage::Models,
          .run = import_model,
          .inspect = inspect_model,
          .memory = memory_for_model};
}

}  // namespace helio::cooking
