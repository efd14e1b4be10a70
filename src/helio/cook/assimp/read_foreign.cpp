#include "helio/cook/assimp/read_foreign.hpp"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/version.h>

#include "helio/cook/assimp/conversion.hpp"
#include "helio/cook/assimp/fbx_rig.hpp"
#include "helio/cook/assimp/fbx_space.hpp"

namespace helio::foreign {
namespace {

using cooking::ModelFormat;

/// The model's name for Assimp, which picks its reader by the extension. So a model's bytes do not
/// depend on what its file is called.
constexpr std::string_view model_stem = "$helio.";

/// All that Assimp can open.
class ClosedFiles final : public Assimp::IOSystem {
 public:
  ClosedFiles(std::string name, ByteSpan model, ByteSpan library)
      : name_(std::move(name)), model_(model), library_(library) {}

  bool Exists(const char* path) const override { return path == name_; }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
    if (path != name_ && path != canonical_library) {
      return nullptr;
    }
    const ByteSpan bytes = path == name_ ? model_ : library_;
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
  }

 private:
  std::string name_;
  ByteSpan model_;
  ByteSpan library_;
};

Status run_assimp(ByteSpan file, const CanonicalMtl& library, cooking::Allowance& allowance,
                  cooking::SourceModel& model) {
  constexpr float crease_degrees = 60;
  const std::string name =
      text("{}{}", model_stem, model.format == ModelFormat::Fbx ? "fbx" : "obj");
  Assimp::Importer importer;
  importer.SetIOHandler(
      new ClosedFiles(name, file, as_bytes(library.text)));  // It takes ownership.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, crease_degrees);
  const aiScene* const scene =
      importer.ReadFile(name, aiProcess_Triangulate | aiProcess_GenSmoothNormals);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    return fail("it cannot be read: {}", importer.GetErrorString());
  }
  Conversion conversion{*scene, allowance, model};
  convert_materials(conversion, library.placements);
  convert_nodes(conversion);
  return convert_meshes(conversion);
}

Status read_fbx(ByteSpan file, cooking::Allowance& allowance, cooking::SourceModel& model) {
  FbxRecord tree = HELIO_TRY(read_fbx_tree(file, allowance));
  const std::int64_t version = tree["FBXHeaderExtension"]["FBXVersion"].integer(0);
  if (version < 6000) {
    return fail("this is version {} of FBX, and helio reads 6000 and later", version);
  }
  std::string upgraded;
  if (version < 7000) {
    upgraded = upgrade_fbx(tree, model.warnings);
    file = as_bytes(upgraded);
    tree = HELIO_TRY(read_fbx_tree(file, allowance));
  }
  HELIO_TRY(check_fbx_hierarchy(tree));
  HELIO_TRY(run_assimp(file, {}, allowance, model));
  const FbxObjects objects(tree);
  const std::vector<FbxNode> nodes = HELIO_TRY(read_rig(objects, allowance, model));
  HELIO_TRY(read_takes(tree, objects, nodes, allowance, model));
  return convert_space(tree, model);
}

Status read_obj(ByteSpan file, const cooking::ReadBeside& read_beside,
                cooking::Allowance& allowance, cooking::SourceModel& model) {
  const CanonicalObj obj = HELIO_TRY(canonical_obj(as_text(file)));
  model.warnings = obj.warnings;
  std::vector<MaterialLibrary> libraries;
  for (const std::string& name : obj.libraries) {
    if (const Result<Bytes> read = read_beside(name)) {
      libraries.push_back({name, std::string(without_bom(as_text(*read)))});
    } else {
      model.warnings.push_back(
          {{}, {}, text("its materials are left out: {}", read.error().message)});
    }
  }
  const CanonicalMtl library = canonical_mtl(libraries);
  model.warnings.append_range(library.warnings);
  return run_assimp(as_bytes(obj.text), library, allowance, model);
}

}  // namespace

Result<cooking::SourceModel> read_foreign(ByteSpan file, ModelFormat format,
                                          const cooking::ReadBeside& read_beside,
                                          cooking::Allowance& allowance) {
  file = as_bytes(without_bom(as_text(file)));
  cooking::SourceModel model{format};
  HELIO_TRY(format == ModelFormat::Fbx ? read_fbx(file, allowance, model)
                                       : read_obj(file, read_beside, allowance, model));
  return model;
}

std::string assimp_version() {
  return text("assimp {}.{}.{}", aiGetVersionMajor(), aiGetVersionMinor(), aiGetVersionPatch());
}

}  // namespace helio::foreign
