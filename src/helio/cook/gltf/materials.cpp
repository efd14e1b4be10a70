#include <algorithm>

#include "helio/cook/gltf/document.hpp"

namespace helio::gltf {
namespace {

using cooking::SourceMaterial;

struct Texture {
  std::optional<std::size_t> image;  ///< None where only an unknown extension gives one.
  TextureUse sampling;
};

Wrap read_wrap(const Cursor& json) {
  constexpr std::size_t repeat = 10497;
  constexpr std::size_t clamp = 33071;
  constexpr std::size_t mirror = 33648;
  const std::size_t code = json.whole(repeat);
  if (code != repeat && code != clamp && code != mirror) {
    json.refuse(text("{} is not a wrap mode", code));
  }
  return code == clamp ? Wrap::Clamp : code == mirror ? Wrap::Mirror : Wrap::Repeat;
}

Minify read_minify(const Cursor& json) {
  constexpr std::array<std::size_t, 6> codes = {9987, 9985, 9986,
                                                9984, 9729, 9728};  // As `Minify`.
  return static_cast<Minify>((std::ranges::find(codes, json.whole()) - codes.begin()) %
                             codes.size());
}

std::vector<Texture> read_textures(const Cursor& root, std::size_t image_count) {
  constexpr std::size_t nearest = 9728;
  std::vector<TextureUse> samplers;
  for (const Cursor& json : root["samplers"].elements()) {
    samplers.push_back({.wrap_u = read_wrap(json["wrapS"]),
                        .wrap_v = read_wrap(json["wrapT"]),
                        .nearest = json["magFilter"].whole() == nearest,
                        .minify = read_minify(json["minFilter"])});
  }
  std::vector<Texture> textures;
  for (const Cursor& json : root["textures"].elements()) {
    const std::optional<std::size_t> sampler = json["sampler"].index(samplers.size());
    const Cursor webp = json["extensions"]["EXT_texture_webp"]["source"];
    textures.emplace_back((webp.present() ? webp : json["source"]).index(image_count),
                          sampler ? samplers[*sampler] : TextureUse());
  }
  return textures;
}

void read_texture_transform(const Cursor& json, TextureUse& use) {
  std::array<float, 2> offset = {0, 0};
  std::array<float, 2> scale = {1, 1};
  json["offset"].read(offset);
  json["scale"].read(scale);
  use.set_transform({offset[0], offset[1]}, json["rotation"].number(0), {scale[0], scale[1]});
}

void read_texture_uses(const Cursor& json, std::span<const Texture> textures,
                       SourceMaterial& source, std::vector<Error>& warnings) {
  const Cursor pbr = json["pbrMetallicRoughness"];
  const std::array uses = {pbr["baseColorTexture"], pbr["metallicRoughnessTexture"],
                           json["normalTexture"], json["occlusionTexture"],
                           json["emissiveTexture"]};
  for (std::size_t slot = 0; slot < uses.size(); ++slot) {
    const Cursor& use = uses[slot];
    const auto texture =
        use.present() ? use.required("index").index(textures.size()) : std::nullopt;
    if (!texture || !textures[*texture].image) {
      continue;
    }
    const Cursor transform = use["extensions"]["KHR_texture_transform"];
    const std::size_t uv_set = transform["texCoord"].whole(use["texCoord"].whole());
    TextureUse sampling = textures[*texture].sampling;
    if (transform.present()) {
      read_texture_transform(transform, sampling);
    }
    if (const Status set = source.set_texture(slot, *textures[*texture].image, uv_set, sampling);
        !set) {
      warnings.push_back(use.origin().error(set.error().message));
    }
  }
}

Material read_factors(const Cursor& json) {
  constexpr std::array<std::string_view, 3> alpha_modes = {"OPAQUE", "MASK", "BLEND"};
  constexpr float brightest = 1e9F;
  const auto unit = [](float number) { return std::clamp(number, 0.0F, 1.0F); };
  const Cursor pbr = json["pbrMetallicRoughness"];
  const Cursor extensions = json["extensions"];
  std::array<float, 4> color = {1, 1, 1, 1};
  std::array<float, 3> emissive = {0, 0, 0};
  pbr["baseColorFactor"].read(color);
  json["emissiveFactor"].read(emissive);
  const float strength =
      extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1);
  return {.base_color = {unit(color[0]), unit(color[1]), unit(color[2]), unit(color[3])},
          .emissive =
              glm::clamp(Vec3(emissive[0], emissive[1], emissive[2]) * strength, 0.0F, brightest),
          .metallic = unit(pbr["metallicFactor"].number(1)),
          .roughness = unit(pbr["roughnessFactor"].number(1)),
          .normal_scale = json["normalTexture"]["scale"].number(1),
          .occlusion_strength = unit(json["occlusionTexture"]["strength"].number(1)),
          .alpha_cutoff = json["alphaCutoff"].number(0.5F),
          .alpha_mode = static_cast<AlphaMode>(json["alphaMode"].choice(alpha_modes)),
          .double_sided = json["doubleSided"].flag(),
          .unlit = extensions["KHR_materials_unlit"].present()};
}

}  // namespace

void read_materials(const Cursor& root, Document& document) {
  const std::vector<Texture> textures = read_textures(root, document.model.images.size());
  for (const Cursor& json : root["materials"].elements()) {
    SourceMaterial& source = document.model.materials.emplace_back(read_factors(json));
    source.set_name(json["name"].string());
    read_texture_uses(json, textures, source, document.model.warnings);
  }
}

}  // namespace helio::gltf
