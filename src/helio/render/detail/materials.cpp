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

}  // namespace

Result<std::uint32_t> MaterialTable::sampler_for(const TextureUse& use) {
  using enum Minify;
  const bool hard =
      use.minify == NearestLinear || use.minify == NearestNearest || use.minify == Nearest;
  gpu::SamplerDescription description{
      .magnify = use.nearest != 0 ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
      .minify = hard ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
      .wrap_u = address_mode(use.wrap_u),
      .wrap_v = address_mode(use.wrap_v)};
  if (use.minify < Linear) {
    description.mips = use.minify == LinearLinear || use.minify == NearestLinear
                           ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                           : VK_SAMPLER_MIPMAP_MODE_NEAREST;
    // On some GPUs, anisotropic filtering smooths a texture that asked for hard texels.
    description.anisotropy = hard || use.nearest != 0 ? 1 : anisotropy_;
  }
  return textures_.add_sampler(description);
}

Result<Finish> MaterialTable::write(std::uint32_t row, const Material& material,
                                    const MaterialImages& images) {
  MaterialData data{
      .normal_scale = material.normal_scale,
      .occlusion_strength = material.occlusion_strength,
      .alpha_cutoff = material.alpha_mode == AlphaMode::Mask ? material.alpha_cutoff : 0};
  for (std::size_t map = 0; map < images.size(); ++map) {
    if (const std::optional<std::uint32_t> image = images[map]) {
      const TextureUse& use = material.*texture_slots[map];
      data.maps[map] = {use.u_row, *image, use.v_row, HELIO_TRY(sampler_for(use))};
      data.present |= (use.uv_set != 0 ? 1U << second_uv_shift | 1U : 1U) << map;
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
