#include "helio/cook/models/model_textures.hpp"

#include <ranges>

#include "helio/cook/textures/requests.hpp"

namespace helio::cooking {
namespace {

using ImageUse = std::pair<std::size_t, TextureUsage>;

Result<Guid> request_texture(Import& import, const SourceModel& model,
                             const WantedTexture& wanted) {
  const Target target = HELIO_TRY(import.resolve_beside(
      model.images[wanted.image].path, naming_in(model.format), asset_type::texture));
  return request_use(import, target.guid, wanted.usage, wanted.alpha_cutoff);
}

/// In FBX and OBJ a texture takes the place of its colour, where in glTF they multiply.
void let_textures_replace_colors(Material& material) {
  if (material.base_color_texture.texture) {
    material.base_color = {1, 1, 1, material.base_color.a};
  }
  if (material.emissive_texture.texture && material.emissive == Vec3(0)) {
    material.emissive = Vec3(1);
  }
}

}  // namespace

std::vector<WantedTexture> wanted_textures(const ModelPlan& plan) {
  std::map<ImageUse, WantedTexture> wanted;
  for (const PosedMesh& mesh : plan.posed) {
    const auto& [material, images, uv_sets, name] =
        plan.source.material_of(plan.primitive_of(mesh));
    for (std::size_t slot = 0; slot < images.size(); ++slot) {
      if (const std::optional<std::size_t> image = images[slot]) {
        const TextureUsage usage = slot_usages[slot];
        WantedTexture& texture = wanted.try_emplace({*image, usage}, *image, usage).first->second;
        if (slot == 0 && texture.alpha_cutoff <= 0) {
          texture.alpha_cutoff = texel_cutoff(material);
        }
        if (plan.source.images[*image].path.empty()) {
          texture.part =
              text("{}{}/{}", image_part_prefix, plan.names.images[*image], name_of(usage));
        }
      }
    }
  }
  return {std::from_range, std::views::values(wanted)};
}

Status image_fault(SourceModel& model, std::size_t image, std::string_view cause) {
  const Origin& origin = model.images[image].origin;
  if (model.format == ModelFormat::Gltf) {
    return Failure(origin.error(cause));
  }
  model.warnings.push_back(origin.error(text("it is left out: {}", cause)));
  return {};
}

Naming naming_in(ModelFormat format) {
  return format == ModelFormat::Gltf ? Naming::Relative : Naming::Foreign;
}

Status import_textures(Import& import, ModelPlan& plan) {
  std::map<ImageUse, Guid> textures;
  // One at a time, so that only one is decoded at once. Building a texture uses all the jobs.
  for (const WantedTexture& wanted : wanted_textures(plan)) {
    Result<Guid> texture = Import::guid_of(import.guid(), wanted.part);
    if (wanted.part.empty()) {
      texture = request_texture(import, plan.source, wanted);
    } else if (const auto image = decode_image(plan.source.images[wanted.image].bytes)) {
      const TextureOptions options{.usage = wanted.usage, .alpha_cutoff = wanted.alpha_cutoff};
      HELIO_TRY(import.emit_texture(wanted.part, build_texture(*image, options, import.jobs()),
                                    mean_color(*image)));
    } else {
      texture = Failure(image.error());
    }
    if (!texture) {
      HELIO_TRY(image_fault(plan.source, wanted.image, texture.error().message));
    }
    textures[{wanted.image, wanted.usage}] = texture.value_or(Guid());
  }
  for (SourceMaterial& source : plan.source.materials) {
    for (std::size_t slot = 0; slot < texture_slots.size(); ++slot) {
      if (const std::optional<std::size_t> image = source.images[slot]) {
        (source.material.*texture_slots[slot]).texture = textures[{*image, slot_usages[slot]}];
      }
    }
    if (plan.source.format != ModelFormat::Gltf) {
      let_textures_replace_colors(source.material);
    }
  }
  return {};
}

}  // namespace helio::cooking
