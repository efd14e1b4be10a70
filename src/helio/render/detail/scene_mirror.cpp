#include "helio/render/detail/scene_mirror.hpp"

namespace helio::detail {
namespace {

Surface surface_of(const Part& part, float opacity) {
  const bool masked = part.alpha_mode == AlphaMode::Mask;
  if (part.alpha_mode == AlphaMode::Blend || opacity < 1) {
    return part.textured || masked ? Surface::BlendedTextured : Surface::BlendedPlain;
  }
  if (masked) {
    return Surface::Masked;
  }
  return part.textured ? Surface::Textured : Surface::Plain;
}

}  // namespace

void SceneMirror::update() {
  const std::uint64_t restores = scene_.simulation().restores();
  if (std::exchange(restores_, restores) != restores) {
    for (std::vector<std::uint32_t>& instances : instances_) {
      truncate(instances, 0);  // Every component now counts as changed, and so comes back.
    }
  }
  World& world = scene_.world();
  instances_.resize(std::max(instances_.size(), world.index_limit()));
  for (const Entity node : std::exchange(forgotten_, {})) {
    if (world.alive(node)) {
      refresh(node);
    }
  }
  world.each_changed<Model>(models_, [&](Entity node, const Model&) { refresh(node); });
  world.each_changed<Shape>(shapes_, [&](Entity node, const Shape&) { refresh(node); });
  scene_.interpolation().take_changed([&](Entity node) { refresh(node); });
}

void SceneMirror::forget(Entity node) {
  if (node.index < instances_.size() && !instances_[node.index].empty()) {
    truncate(instances_[node.index], 0);
    forgotten_.push_back(node);
  }
}

void SceneMirror::refresh(Entity node) {
  const Model* const model = scene_.world().get<Model>(node);
  const Shape* const shape = scene_.world().get<Shape>(node);
  if (model == nullptr && shape == nullptr) {
    return;
  }
  if (scene_.world().has<Inactive>(node)) {
    truncate(instances_[node.index], 0);
    return;
  }
  const Affine transform =
      scene_.interpolation().drawn_matrix(node, scene_.simulation().frame().fraction);
  std::size_t count = 0;
  if (model != nullptr && model->visible) {
    for (const Part& part : library_.parts_of(model->asset)) {
      place(node, count++, part, {transform, model->color, model->glow, model->shadows});
    }
  }
  if (shape != nullptr && shape->visible) {
    place(node, count++, library_.part_of(*shape), {transform, shape->color, 1, shape->shadows});
  }
  truncate(instances_[node.index], count);
}

void SceneMirror::place(Entity node, std::size_t position, const Part& part, const Look& look) {
  InstanceData instance = part.instance;
  instance.transform = look.transform * instance.transform;
  instance.color *= Vec4(rgb(look.tint), 1);
  instance.opacity = look.tint.a;
  instance.emissive *= look.glow;
  const Style style{surface_of(part, instance.opacity), part.double_sided,
                    instance.transform.determinant() < 0};
  instance.flags |= (look.shadows ? instance_flag::casts_shadow : 0) |
                    (style.mirrored ? instance_flag::mirrored : 0);

  std::vector<std::uint32_t>& instances = instances_[node.index];
  if (position < instances.size()) {
    draws_.set(instances[position], style, part.mesh, instance);
  } else {
    instances.push_back(draws_.add(style, part.mesh, instance));
  }
}

void SceneMirror::truncate(std::vector<std::uint32_t>& instances, std::size_t count) {
  for (; instances.size() > count; instances.pop_back()) {
    draws_.remove(instances.back());
  }
}

}  // namespace helio::detail
