#include "helio/render/detail/instances.hpp"

namespace helio::detail {
namespace {

Surface surface_of(const Finish& finish, float opacity) {
  const bool masked = finish.alpha_mode == AlphaMode::Mask;
  if (finish.alpha_mode == AlphaMode::Blend || opacity < 1) {
    return finish.textured || masked ? Surface::BlendedTextured : Surface::BlendedPlain;
  }
  if (masked) {
    return Surface::Masked;
  }
  return finish.textured ? Surface::Textured : Surface::Plain;
}

}  // namespace

std::size_t place(DrawList& draws, Instances& instances, std::size_t position,
                  std::span<const Part> parts, const Look& look) {
  for (const auto& [name, mesh, finish] : parts) {
    InstanceData instance = finish.instance;
    instance.transform = look.transform * instance.transform;
    if (!finish.placeholder) {
      instance.color *= Vec4(rgb(look.tint), 1);
      instance.opacity = look.tint.a;
    }
    instance.emissive *= look.glow;
    const Style style{surface_of(finish, instance.opacity), finish.double_sided,
                      instance.transform.determinant() < 0};
    instance.flags |= (look.shadows ? instance_flag::casts_shadow : 0) |
                      (style.mirrored ? instance_flag::mirrored : 0);
    if (position < instances.size()) {
      draws.set(instances[position], style, name, mesh, instance);
    } else {
      instances.push_back(draws.add(style, name, mesh, instance));
    }
    ++position;
  }
  return position;
}

void truncate(DrawList& draws, Instances& instances, std::size_t count) {
  for (; instances.size() > count; instances.pop_back()) {
    draws.remove(instances.back());
  }
}

}  // namespace helio::detail
