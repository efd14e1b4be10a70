#include "helio/render/detail/materials.hpp"

namespace helio::detail {
namespace {

VkSamplerAddressMode address_mode(Wrap wrap) {
  switch (wrap) {
    case Wrap::Clamp:
      return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    case Wrap::Mirror:
      return VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
    default:
      return VK_SAMPLER_ADDRESS_MODE_REPEAT;
  }
}

gpu::SamplerDescription sampler_for(const TextureUse& use, float anisotropy) {
  // On some GPUs, anisotropic filtering smooths a texture that asked for hard texels.
  return {.magnify = use.nearest != 0 ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
          .wrap_u = address_mode(use.wrap_u),
          .wrap_v = address_mode(use.wrap_v),
          .mips = true,
          .anisotropy = use.nearest != 0 ? 1 : anisotropy};
}

}  // namespace

std::array<const TextureUse*, 5> uses_of(const Material& material) {
  return {&material.base_color_texture, &material.metallic_roughness_texture,
          &material.normal_texture, &material.occlusion_texture, &material.emissive_texture};
}

Result<Finish> Materials::write(std::uint32_t row, const Material& material,
                                const MaterialSources& sources) {
  MaterialData data{
      .normal_scale = material.normal_scale,
      .occlusion_strength = material.occlusion_strength,
      .alpha_cutoff = material.alpha_mode == AlphaMode::Mask ? material.alpha_cutoff : 0,
      .first_second_uv = sources.second_uvs.value_or(0),
      .second_uvs = sources.buffer};
  const std::array uses = uses_of(material);
  for (std::size_t map = 0; map < uses.size(); ++map) {
    if (const std::optional<std::uint32_t> image = sources.images[map]) {
      const TextureUse& use = *uses[map];
      const std::uint32_t sampler = HELIO_TRY(textures_.add_sampler(sampler_for(use, anisotropy_)));
      const bool second = use.uv_set != 0 && sources.second_uvs;
      data.maps[map] = {use.u_row, *image, use.v_row, sampler};
      data.present |= (second ? 1U << second_uv_shift | 1U : 1U) << map;
    }
  }
  rows.edit(row) = data;
  const bool blends = material.alpha_mode == AlphaMode::Blend;
  return Finish{.instance = {.color = {rgb(material.base_color), material.base_color.a},
                             .emissive = material.emissive,
                             .metallic = material.metallic,
                             .roughness = material.roughness,
                             .material = row,
                             .flags = (material.unlit != 0 ? instance_flag::unlit : 0) |
                                      (blends ? instance_flag::uses_alpha : 0)},
                .alpha_mode = material.alpha_mode,
                .textured = data.present != 0,
                .double_sided = material.double_sided != 0};
}

}  // namespace helio::detail
