#include "helio/cook/cells/placement.hpp"

#include "helio/anim/components.hpp"
#include "helio/audio/components.hpp"
#include "helio/cook/scenes/node_access.hpp"
#include "helio/physics/components.hpp"
#include "helio/scene/effects.hpp"
#include "helio/scene/node.hpp"
#include "helio/scene/spatial.hpp"
#include "helio/scene/visuals.hpp"
#include "helio/script/scripts.hpp"

namespace helio::cooking {
namespace {

constexpr float farthest = 1e9;

Box box_round(Vec3 center, Vec3 size) {
  return {center - size * 0.5F, center + size * 0.5F};
}

Box in_world(const Box& local, const Affine& world) {
  if (local.empty()) {
    return {};
  }
  const Box box = transformed(local, world);
  const auto is_measurable = [](Vec3 corner) {
    return glm::all(glm::lessThan(glm::abs(corner), Vec3(farthest)));
  };
  return is_measurable(box.min) && is_measurable(box.max) ? box
                                                          : Box{Vec3(-farthest), Vec3(farthest)};
}

/// Whether it, and all below it, go where physics takes them, and so are no ground.
bool is_loose(const SceneNode& node) {
  const auto* const body = find_component<RigidBody>(node);
  return has_any<Character>(node) || (body != nullptr && body->kind == BodyKind::Dynamic);
}

void measure(const SceneNode& node, bool loose, Import& import, Placement& placed) {
  const auto* const model = find_component<Model>(node);
  Box local = model != nullptr ? import.bounds_of(model->asset) : Box();
  if (const auto* const shape = find_component<Shape>(node)) {
    const Vec3 size = shape->size * Vec3(1, shape->kind == ShapeKind::Plane ? 0 : 1, 1);
    local = enclosing(local, box_round(Vec3(0), size));
  }
  if (const auto* const bounds = find_component<Bounds>(node)) {
    local = enclosing(local, box_round(bounds->center, bounds->size));
  }
  if (const auto* const collider = find_component<Collider>(node)) {
    const Box solid = box_of(*collider, import.bounds_of(solid_model(*collider, model)));
    local = enclosing(local, solid);
    if (!collider->trigger && !loose) {
      placed.ground = in_world(solid, placed.world);
    }
  }
  placed.bounds = in_world(local.empty() ? Box{Vec3(0), Vec3(0)} : local, placed.world);
}

bool is_somewhere(const SceneNode& node) {
  const auto* const sound = find_component<AudioSource>(node);
  return has_any<Model, Shape, Particles, Sprite, Collider, Light, Bounds, Character, RigidBody>(
             node) ||
         (sound != nullptr && sound->spatial);
}

bool may_move(const SceneNode& node) {
  const auto* const body = find_component<RigidBody>(node);
  return has_any<Scripts, Animator, Character>(node) ||
         (body != nullptr && body->kind != BodyKind::Static);
}

}  // namespace

std::vector<Placement> place_nodes(std::span<const SceneNode> nodes, Import& import) {
  std::vector<Placement> placements(nodes.size());
  std::vector<bool> loose(nodes.size());
  const Placement top{.still = true};
  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    const SceneNode& node = nodes[index];
    const Placement& above = node.parent ? placements[node.parent.index] : top;
    const auto* const transform = find_component<Transform>(node);
    placements[index] = {
        .world = transform != nullptr ? above.world * to_affine(*transform) : above.world,
        .end = index + 1,
        .somewhere = is_somewhere(node),
        .still = above.still && node.active && !may_move(node)};
    loose[index] = is_loose(node) || (node.parent && loose[node.parent.index]);
    measure(node, loose[index], import, placements[index]);
  }
  for (std::size_t index = nodes.size(); index-- > 0;) {
    if (const Entity parent = nodes[index].parent) {
      Placement& above = placements[parent.index];
      above.bounds = enclosing(above.bounds, placements[index].bounds);
      above.end = std::max(above.end, placements[index].end);
      above.somewhere |= placements[index].somewhere;
    }
  }
  return placements;
}

}  // namespace helio::cooking
