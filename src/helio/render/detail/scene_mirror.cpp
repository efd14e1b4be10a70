#include "helio/render/detail/scene_mirror.hpp"

namespace helio::detail {

void SceneMirror::forget(Entity node) {
  if (node.index < shown_.size() && shown_[node.index].node &&
      !std::exchange(shown_[node.index].forgotten, true)) {
    forgotten_.push_back(node.index);
  }
}

void SceneMirror::take_poses() {
  poses_ = scene_.pose_source() ? scene_.pose_source()() : std::span<const DrawnPose>();
}

void SceneMirror::take_departures() {
  const World& world = scene_.world();
  for (const std::uint32_t index : forgotten_) {
    if (world.alive(shown_[index].node)) {
      survivors_.push_back(shown_[index].node);
    }
    clear(shown_[index]);
  }
  forgotten_.clear();
  const std::uint64_t restores = scene_.simulation().restores();
  if (std::exchange(restores_, restores) != restores) {
    for (Shown& shown : shown_) {
      clear(shown);  // Every component now counts as changed, and so comes back.
    }
  }
  shown_.resize(std::max(shown_.size(), world.index_limit()));
}

void SceneMirror::take_changes() {
  for (const Entity node : foregrounds_.follow()) {
    refresh(node);
  }
  for (const Entity node : survivors_) {
    refresh(node);
  }
  survivors_.clear();
  World& world = scene_.world();
  world.each_changed<Model>(models_, [&](Entity node, const Model&) { refresh(node); });
  world.each_changed<Shape>(shapes_, [&](Entity node, const Shape&) { refresh(node); });
  world.each_changed<Materials>(materials_, [&](Entity node, const Materials&) { refresh(node); });
}

void SceneMirror::take_moves() {
  scene_.interpolation().take_changed([&](Entity node) { refresh(node); });
}

void SceneMirror::place_posed() {
  for (const Entity node : posed_) {
    refresh(node);  // It may have lost its pose.
  }
  posed_.clear();
  deformer_.clear();
  for (const DrawnPose& pose : poses_) {
    show(pose.node, &pose);
    posed_.push_back(pose.node);
  }
}

void SceneMirror::refresh(Entity node) {
  if (!std::ranges::binary_search(poses_, node, {}, &DrawnPose::node)) {
    show(node, nullptr);
  }
}

Instances SceneMirror::instances_of(std::span<const Entity> nodes) const {
  Instances instances;
  for (const Entity node : nodes) {
    if (node.index < shown_.size() && shown_[node.index].node == node) {
      instances.append_range(shown_[node.index].instances);
    }
  }
  return instances;
}

void SceneMirror::show(Entity node, const DrawnPose* pose) {
  const Model* const model = scene_.world().get<Model>(node);
  const Shape* const shape = scene_.world().get<Shape>(node);
  if (model == nullptr && shape == nullptr) {
    return;
  }
  Shown& shown = shown_[node.index];
  if (scene_.world().has<Inactive>(node)) {
    clear(shown);
    return;
  }
  // What is not `visible` is held too, so that a node which blinks is never late.
  shown.node = node;
  library_.use(shown.model, {model != nullptr ? model->asset : Guid()}, node);
  library_.use(shown.texture, {shape != nullptr ? shape->texture : Guid(), DrawableKind::Texture},
               node);
  const Materials* const materials = scene_.world().get<Materials>(node);
  const auto wanted =
      materials != nullptr ? std::span(materials->list) : std::span<const MaterialUse>();
  const auto replacements = overrides_.update(shown.materials, wanted, node);
  if (!replacements) {
    truncate(draws_, shown.instances, 0);
    return;
  }

  const Affine transform =
      scene_.interpolation().drawn_matrix(node, scene_.simulation().frame().fraction);
  const std::uint32_t lens = foregrounds_.lens_of(node);
  std::size_t count = 0;
  if (model != nullptr && model->visible && shown.model != nullptr) {
    overrides_.check_names(wanted, shown.model->parts, node);
    count = place(draws_, shown.instances, count,
                  pose != nullptr ? deformer_.pose(*shown.model, *pose) : shown.model->parts,
                  {transform, model->color, model->glow, model->shadows, *replacements, lens});
  }
  if (shape != nullptr && shape->visible) {
    if (model == nullptr) {
      overrides_.check_names(wanted, std::array{Part()}, node);
    }
    count = place_shape(shown, count, *shape,
                        {transform, shape->color, 1, shape->shadows, *replacements, lens});
  }
  truncate(draws_, shown.instances, count);
}

std::size_t SceneMirror::place_shape(Shown& shown, std::size_t position, const Shape& shape,
                                     Look look) {
  const Drawable* texture = shown.texture;
  if (std::ranges::contains(look.replacements, 0U, &Replacement::material_name)) {
    texture = nullptr;
    look.tint = {};
  }
  if (texture != nullptr && texture->parts.empty()) {
    return position;
  }
  const Result<Part> part = built_ins_.part_of(
      shape, texture != nullptr ? texture->parts.front().finish : built_ins_.plain());
  if (!part) {
    scene_.assets().report_once(part.error());
    return position;
  }
  return place(draws_, shown.instances, position, {&*part, 1}, look);
}

void SceneMirror::clear(Shown& shown) {
  truncate(draws_, shown.instances, 0);
  overrides_.update(shown.materials, {}, shown.node);
  library_.use(shown.model, {}, shown.node);
  library_.use(shown.texture, {}, shown.node);
  shown.node = {};
  shown.forgotten = false;
}

}  // namespace helio::detail
