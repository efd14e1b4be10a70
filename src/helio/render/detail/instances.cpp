#include "helio/render/detail/instances.hpp"

#include <ranges>

namespace helio::detail {
namespace {

const Finish& finish_of(const Part& part, std::span<const Replacement> replacements) {
  for (const auto& [name, finish] : std::views::reverse(replacements)) {
    if (!part.finish.placeholder && (name == 0 || name == part.form.material_name)) {
      return finish;
    }
  }
  return part.finish;
}

Style style_of(const PartForm& form, const Finish& finish, const InstanceData& instance) {
  if (form.topology != Topology::Triangles) {
    return {form.topology == Topology::Lines ? Surface::Lines : Surface::Points};
  }
  const bool masked = finish.alpha_mode == AlphaMode::Mask;
  Surface surface = masked ? Surface::Masked : finish.textured ? Surface::Textured : Surface::Plain;
  if (finish.alpha_mode == AlphaMode::Blend || instance.opacity < 1) {
    surface = surface == Surface::Plain ? Surface::BlendedPlain : Surface::BlendedTextured;
  }
  return {surface, finish.double_sided, instance.transform.determinant() < 0, finish.program};
}

}  // namespace

std::size_t place(DrawList& draws, Instances& instances, std::size_t position,
                  std::span<const Part> parts, const Look& look) {
  for (const Part& part : parts) {
    const Finish& finish = finish_of(part, look.replacements);
    InstanceData instance = finish.instance;
    instance.transform = look.transform * part.form.transform;
    instance.grid = part.form.grid;
    instance.second_uvs = part.form.second_uvs;
    if (!finish.placeholder) {
      instance.color *= Vec4(rgb(look.tint), 1);
      instance.opacity = look.tint.a;
    }
    instance.emissive *= look.glow;
    instance.material |= look.lens << lens_shift;
    const Style style = style_of(part.form, finish, instance);
    instance.flags |= (look.shadows ? instance_flag::casts_shadow : 0) |
                      (style.mirrored ? instance_flag::mirrored : 0) | part.form.flags |
                      (instance.second_uvs != 0 ? instance_flag::has_second_uvs : 0);
    if (position < instances.size()) {
      draws.set(instances[position], style, part.name, part.mesh, instance);
    } else {
      instances.push_back(draws.add(style, part.name, part.mesh, instance));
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
