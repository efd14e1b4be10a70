#include <algorithm>
#include <cmath>

#include "helio/cook/assimp/conversion.hpp"
#include "helio/cook/detail/project.hpp"

namespace helio::foreign {
namespace {

using cooking::ModelFormat;

/// `key` is one of Assimp's `AI_MATKEY_` macros, which stand for three arguments.
std::optional<float> number_in(const aiMaterial& material, const char* key, unsigned type,
                               unsigned index) {
  float number = 0;
  const bool found = aiGetMaterialFloat(&material, key, type, index, &number) == aiReturn_SUCCESS;
  return found && std::isfinite(number) ? std::optional(std::max(number, 0.0F)) : std::nullopt;
}

std::optional<Vec3> color_in(const aiMaterial& material, const char* key, unsigned type,
                             unsigned index) {
  aiColor4D color;
  if (aiGetMaterialColor(&material, key, type, index, &color) != aiReturn_SUCCESS) {
    return std::nullopt;
  }
  return glm::clamp(Vec3(cooking::finite_or_zero({color.r, color.g, color.b, 0})), 0.0F, 1e9F);
}

/// Shininess is turned back into roughness by the inverse of what Blender's exporters do.
Material convert_factors(const aiMaterial& source, ModelFormat format) {
  const float shiniest = format == ModelFormat::Obj ? 1000 : 100;
  const float shine = std::min(number_in(source, AI_MATKEY_SHININESS).value_or(0) / shiniest, 1.0F);
  const Vec3 color =
      glm::min(color_in(source, AI_MATKEY_BASE_COLOR)
                   .value_or(color_in(source, AI_MATKEY_COLOR_DIFFUSE).value_or(Vec3(0.8F))),
               1.0F);
  // Exporters disagree on which way transparency counts, and nothing is exported to be unseen.
  const float opacity = number_in(source, AI_MATKEY_OPACITY).value_or(1);
  const bool blends = opacity > 0 && opacity < 1;
  return {.base_color = {color.r, color.g, color.b, blends ? opacity : 1},
          .emissive = color_in(source, AI_MATKEY_COLOR_EMISSIVE).value_or(Vec3(0)),
          .metallic = std::min(number_in(source, AI_MATKEY_METALLIC_FACTOR).value_or(0), 1.0F),
          .roughness = std::min(
              number_in(source, AI_MATKEY_ROUGHNESS_FACTOR).value_or(1 - std::sqrt(shine)), 1.0F),
          .alpha_mode = blends ? AlphaMode::Blend : AlphaMode::Opaque};
}

std::string path_in(const aiMaterial& material, aiTextureType type) {
  aiString path;
  return aiGetMaterialString(&material, AI_MATKEY_TEXTURE(type, 0), &path) == aiReturn_SUCCESS
             ? std::string(view_of(path))
             : std::string();
}

const char* mtl_keyword_of(aiTextureType type) {
  switch (type) {
    case aiTextureType_DIFFUSE:
      return "map_Kd";
    case aiTextureType_EMISSIVE:
      return "map_Ke";
    case aiTextureType_NORMALS:
      return "norm";
    case aiTextureType_HEIGHT:
      return "bump";
    default:
      return "";
  }
}

/// These formats have V pointing up.
TextureUse sampling_in(const aiMaterial& material, aiTextureType type,
                       const MapPlacements& placements) {
  aiUVTransform transform;
  if (const auto placed = placements.find({material.GetName().C_Str(), mtl_keyword_of(type)});
      placed != placements.end()) {
    const auto [scale, offset] = placed->second;
    transform.mScaling = {scale.x, scale.y};
    transform.mTranslation = {offset.x, offset.y};
  }
  material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
  const Vec4 parts = cooking::finite_or_zero({transform.mScaling.x, transform.mScaling.y,
                                              transform.mTranslation.x, transform.mTranslation.y});
  int mode = aiTextureMapMode_Wrap;
  aiGetMaterialInteger(&material, AI_MATKEY_MAPPINGMODE_U(type, 0), &mode);
  const Wrap wrap = mode == aiTextureMapMode_Clamp ? Wrap::Clamp : Wrap::Repeat;
  return {.u_row = {parts.x, 0, parts.z},
          .v_row = {0, parts.y, 1 - parts.y - parts.w},
          .wrap_u = wrap,
          .wrap_v = wrap};
}

/// `map_Bump` is meant for heights, but it is where Blender writes a normal map.
bool is_named_as_normal_map(std::string_view written) {
  const std::string path = cooking::lower_case(written.substr(written.find_last_of("/\\") + 1));
  return std::ranges::any_of(std::array{"norm", "nrm", "_nor", "_n."},
                             [&](const char* mark) { return path.contains(mark); });
}

class TextureFinder {
 public:
  TextureFinder(Conversion& conversion, const MapPlacements& placements)
      : scene_(conversion.scene), model_(conversion.model), placements_(placements) {}

  void add_textures(const aiMaterial& source, cooking::SourceMaterial& material) {
    const bool bump_is_normal = is_named_as_normal_map(path_in(source, aiTextureType_HEIGHT));
    const std::array<std::pair<aiTextureType, std::size_t>, 9> slots = {
        {{aiTextureType_BASE_COLOR, 0},
         {aiTextureType_DIFFUSE, 0},
         {aiTextureType_NORMAL_CAMERA, 2},
         {aiTextureType_NORMALS, 2},
         {bump_is_normal ? aiTextureType_HEIGHT : aiTextureType_NORMALS, 2},
         {aiTextureType_AMBIENT_OCCLUSION, 3},
         {aiTextureType_LIGHTMAP, 3},
         {aiTextureType_EMISSION_COLOR, 4},
         {aiTextureType_EMISSIVE, 4}}};
    std::vector<std::string> used;
    for (const auto& [type, slot] : slots) {
      const std::string path = path_in(source, type);
      int uv_set = 0;
      aiGetMaterialInteger(&source, AI_MATKEY_UVWSRC(type, 0), &uv_set);
      if (!path.empty() && !material.images[slot] &&
          material.set_texture(slot, image_at(path), std::max(uv_set, 0),
                               sampling_in(source, type, placements_))) {
        used.push_back(path);
      }
    }
    if (AlphaMode& mode = material.material.alpha_mode;
        material.images[0] && mode == AlphaMode::Opaque &&
        path_in(source, aiTextureType_OPACITY) == used.front()) {
      mode = AlphaMode::Mask;
    }
    for (int type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; ++type) {
      const std::string path = path_in(source, static_cast<aiTextureType>(type));
      if (!path.empty() && !std::ranges::contains(used, path)) {
        model_.warnings.push_back(
            origin_of(path).error(text("it is left out: helio has no use for it as a map of {}",
                                       aiTextureTypeToString(static_cast<aiTextureType>(type)))));
      }
    }
  }

 private:
  /// The file that an embedded texture came from, since Assimp may name it by number.
  [[nodiscard]] std::string written_as(const std::string& path) const {
    const aiTexture* const embedded = embedded_at(path);
    return embedded != nullptr ? std::string(view_of(embedded->mFilename)) : path;
  }
  [[nodiscard]] const aiTexture* embedded_at(const std::string& path) const {
    return scene_.mNumTextures > 0 ? scene_.GetEmbeddedTexture(path.c_str()) : nullptr;
  }
  [[nodiscard]] cooking::Origin origin_of(const std::string& path) const {
    return {text("texture \"{}\"", written_as(path))};
  }

  std::size_t image_at(const std::string& path) {
    const auto [found, fresh] = images_.emplace(path, model_.images.size());
    if (fresh) {
      const std::string written = written_as(path);
      const std::string file = written.substr(written.find_last_of("/\\") + 1);
      cooking::ModelImage& image =
          model_.images.emplace_back(origin_of(path), file.substr(0, file.rfind('.')));
      // With a height of zero, the width counts the bytes of an image file.
      if (const aiTexture* const embedded = embedded_at(path);
          embedded != nullptr && embedded->mHeight == 0) {
        const auto* const bytes = reinterpret_cast<const std::byte*>(embedded->pcData);
        image.bytes.assign(bytes, bytes + embedded->mWidth);
      } else {
        image.path = path;
        std::ranges::replace(image.path, '\\', '/');
      }
    }
    return found->second;
  }

  const aiScene& scene_;
  cooking::SourceModel& model_;
  const MapPlacements& placements_;
  std::map<std::string, std::size_t> images_;  ///< By path.
};

}  // namespace

void convert_materials(Conversion& conversion, const MapPlacements& placements) {
  TextureFinder textures(conversion, placements);
  std::vector<cooking::SourceMaterial>& materials = conversion.model.materials;
  for (const aiMaterial* const source :
       std::span(conversion.scene.mMaterials, conversion.scene.mNumMaterials)) {
    if (view_of(source->GetName()) == AI_DEFAULT_MATERIAL_NAME) {
      conversion.materials.emplace_back();
      continue;
    }
    conversion.materials.emplace_back(materials.size());
    textures.add_textures(
        *source, materials.emplace_back(convert_factors(*source, conversion.model.format)));
    materials.back().set_name(view_of(source->GetName()));
  }
}

}  // namespace helio::foreign
