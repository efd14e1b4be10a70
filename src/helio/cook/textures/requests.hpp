// How a model or a material gets an image file cooked for its use.
#pragma once

#include "helio/cook/importer.hpp"
#include "helio/cook/textures/build_texture.hpp"
#include "helio/scene/model_data.hpp"

namespace helio::cooking {

/// For each of `texture_slots`.
inline constexpr std::array<TextureUsage, texture_slots.size()> slot_usages = {
    TextureUsage::Color, TextureUsage::Data, TextureUsage::Normal, TextureUsage::Data,
    TextureUsage::Color};

/// The alpha below which the material discards a texel of its base colour; 0 if it discards none.
inline float texel_cutoff(const Material& material) {
  return material.alpha_mode == AlphaMode::Mask && material.base_color.a > 0
             ? std::clamp(material.alpha_cutoff / material.base_color.a, 0.0F, 1.0F)
             : 0;
}

/// Gives the texture that the image file will have for it.
inline Guid request_use(Import& import, Guid image, TextureUsage usage, float alpha_cutoff) {
  import.request(image, name_of(usage));
  if (alpha_cutoff > 0) {
    import.request(image, cutout_request(alpha_cutoff));
  }
  return Import::guid_of(image, usage == TextureUsage::Color ? "" : name_of(usage));
}

}  // namespace helio::cooking
