#include "helio/physics/detail/blueprint.hpp"

#include <algorithm>

#include "helio/scene/volumes.hpp"

namespace helio::detail {
namespace {

/// Whether both are missing, or both are there and `same`.
template <class T>
bool same_if_any(const std::optional<T>& built, const auto& wanted, auto same) {
  return built && wanted ? same(*built, *wanted) : !built && !wanted;
}

template <class T>
void copy_if_any(std::optional<T>& copy, const T* component) {
  if (component != nullptr) {
    copy = *component;
  } else {
    copy.reset();
  }
}

BodyPart part_from(const PartSketch& part) {
  return {part.node, *part.collider, part.asset, {part.pose}};
}

bool same_part(const BodyPart& built, const PartSketch& wanted) {
  return built.node == wanted.node && built.asset == wanted.asset && wanted.pose == built.pose &&
         built.collider == *wanted.collider;
}

bool same_rigid_build(const RigidBody& built, const RigidBody& wanted) {
  return built.kind == wanted.kind && built.mass == wanted.mass &&
         built.lock_position == wanted.lock_position && built.lock_rotation == wanted.lock_rotation;
}

bool same_character_build(const Character& built, const Character& wanted) {
  return built.radius == wanted.radius && built.height == wanted.height &&
         built.max_slope == wanted.max_slope && built.layer == wanted.layer &&
         built.mask == wanted.mask;
}

}  // namespace

void describe(Description<BodyPart>& type) {
  type.field("node", &BodyPart::node)
      .field("collider", &BodyPart::collider)
      .field("asset", &BodyPart::asset)
      .field("pose", &BodyPart::pose);
}

void describe(Description<Blueprint>& type) {
  type.field("node", &Blueprint::node)
      .field("parts", &Blueprint::parts)
      .field("trigger", &Blueprint::trigger)
      .field("rigid_body", &Blueprint::rigid_body)
      .field("character", &Blueprint::character)
      .field("pose", &Blueprint::pose)
      .field("carrier", &Blueprint::carrier)
      .field("held", &Blueprint::held)
      .field("listens", &Blueprint::listens);
}

Blueprint blueprint_of(const BodySketch& sketch) {
  Blueprint blueprint{.trigger = sketch.trigger.transform(part_from),
                      .node = sketch.node,
                      .pose = {sketch.pose},
                      .carrier = sketch.carrier,
                      .listens = sketch.listens};
  blueprint.parts.resize(sketch.parts.size());
  std::ranges::transform(sketch.parts, blueprint.parts.begin(), part_from);
  copy_state(blueprint, sketch);
  return blueprint;
}

bool same_build(const Blueprint& built, const BodySketch& wanted) {
  if (!in_range(built.pose) || !in_range(wanted.pose)) {
    return in_range(built.pose) == in_range(wanted.pose);
  }
  return built.carrier == wanted.carrier && built.listens == wanted.listens &&
         std::ranges::equal(built.parts, wanted.parts, same_part) &&
         same_if_any(built.trigger, wanted.trigger, same_part) &&
         ((built.parts.empty() && !built.trigger) ||
          same_scale(built.pose.scale, wanted.pose.scale)) &&
         same_if_any(built.rigid_body, wanted.rigid_body, same_rigid_build) &&
         same_if_any(built.character, wanted.character, same_character_build);
}

bool same_state(const Blueprint& built, const BodySketch& wanted) {
  return built.pose.position == wanted.pose.position &&
         built.pose.rotation == wanted.pose.rotation && built.held == wanted.held &&
         same_if_any(built.rigid_body, wanted.rigid_body, std::equal_to()) &&
         same_if_any(built.character, wanted.character, std::equal_to());
}

void copy_state(Blueprint& built, const BodySketch& wanted) {
  built.pose.position = wanted.pose.position;
  built.pose.rotation = wanted.pose.rotation;
  built.held = wanted.held;
  copy_if_any(built.rigid_body, wanted.rigid_body);
  copy_if_any(built.character, wanted.character);
}

BodySurvey::BodySurvey(Scene& scene)
    : scene_(scene),
      world_(scene.world()),
      scripts_(scene.simulation().registry().find_component("Scripts").value_or(nullptr)) {}

std::optional<BodySketch> BodySurvey::sketch(Entity node) {
  const Collider* const collider = world_.get<Collider>(node);
  BodySketch body{.node = node,
                  .rigid_body = world_.get<RigidBody>(node),
                  .character = world_.get<Character>(node)};
  const bool bare = body.rigid_body == nullptr && body.character == nullptr;
  if (!is_present(node) || (bare && (collider == nullptr || whole_of(node)))) {
    return std::nullopt;
  }
  parts_.clear();
  if (collider != nullptr) {
    const PartSketch own{node, collider, asset_of(node, *collider)};
    (collider->trigger ? body.trigger.emplace() : parts_.emplace_back()) = own;
  }
  if (body.rigid_body != nullptr) {
    add_parts_below(node);
  }
  body.parts = parts_;
  body.pose = scene_.hierarchy().current_world_pose(node);
  body.listens =
      body.character != nullptr ||
      (scripts_ != nullptr && world_.get(node, *scripts_) != nullptr) ||
      std::ranges::any_of(parts_, [](const PartSketch& part) { return part.collider->contacts; });
  if (body.rigid_body != nullptr && body.rigid_body->kind == BodyKind::Dynamic) {
    float reach = 0;
    for (const PartSketch& part : parts_) {
      reach = std::max(reach, reach_of(*part.collider, part.asset, part.pose, body.pose.scale));
    }
    body.held = lacks_ground(node, body.pose.position, body.rigid_body->velocity, reach);
  } else if (!parts_.empty()) {
    body.carrier = carrier_of(node);
  }
  return body;
}

Entity BodySurvey::whole_of(Entity node) const {
  const Collider* const collider = world_.get<Collider>(node);
  if (collider == nullptr || collider->trigger || moves_itself(node)) {
    return {};
  }
  const Entity above = mover_above(node);
  return world_.has<RigidBody>(above) ? above : Entity();
}

Entity BodySurvey::body_at(Entity node) const {
  for (; node; node = scene_.hierarchy().parent(node)) {
    const Collider* const collider = world_.get<Collider>(node);
    if (moves_itself(node) || (collider != nullptr && !collider->trigger && !whole_of(node))) {
      break;
    }
  }
  return node;
}

Guid BodySurvey::asset_of(Entity node, const Collider& collider) const {
  if (!collider.uses_model()) {
    return collider.shape == ColliderShape::HeightField ? collider.heights : Guid();
  }
  const Model* const model = world_.get<Model>(node);
  return collider.asset || model == nullptr ? collider.asset : model->asset;
}

Box BodySurvey::ground_of(Entity node) const {
  const Collider* const collider = world_.get<Collider>(node);
  if (collider == nullptr || collider->trigger) {
    return {};
  }
  const RigidBody* const body = world_.get<RigidBody>(node);
  const Box box = bounds_of(*collider, asset_of(node, *collider));
  return box.empty() || (body != nullptr && body->kind == BodyKind::Dynamic) || carrier_of(node)
             ? Box()
             : transformed(box, scene_.hierarchy().current_world_matrix(node));
}

bool BodySurvey::moves_itself(Entity node) const {
  return world_.has<RigidBody>(node) || world_.has<Character>(node);
}

Entity BodySurvey::mover_above(Entity node) const {
  Entity above = scene_.hierarchy().parent(node);
  while (above && !moves_itself(above)) {
    above = scene_.hierarchy().parent(above);
  }
  return above;
}

Entity BodySurvey::carrier_of(Entity node) const {
  Entity above = mover_above(node);
  for (; above; above = mover_above(above)) {
    const RigidBody* const body = world_.get<RigidBody>(above);
    if (body == nullptr || body->kind == BodyKind::Dynamic) {
      break;
    }
  }
  return above;
}

bool BodySurvey::is_present(Entity node) const {
  const Node* const identity = world_.get<Node>(node);
  return identity != nullptr && !identity->destroyed && !identity->arriving &&
         !world_.has<Inactive>(node);
}

// A part's pose comes from the local transforms alone, so it keeps its bits as the body moves.
void BodySurvey::add_parts_below(Entity root) {
  const auto family = [&](Entity node) -> const Family& { return *world_.get<Family>(node); };
  const auto pose_in_root = [&](Entity node) {
    Affine matrix;
    for (; node != root; node = family(node).parent) {
      matrix = to_affine(*world_.get<Transform>(node)) * matrix;
    }
    return to_pose(matrix);
  };
  for (Entity node = family(root).first_child; node;) {
    const bool belongs = !moves_itself(node) && is_present(node);
    if (const Collider* const collider = world_.get<Collider>(node);
        belongs && collider != nullptr && !collider->trigger) {
      parts_.push_back({node, collider, asset_of(node, *collider), pose_in_root(node)});
    }
    Entity next = belongs ? family(node).first_child : Entity();
    for (; !next && node != root; node = family(node).parent) {
      next = family(node).next_sibling;
    }
    node = next;
  }
}

Box BodySurvey::bounds_of(const Collider& collider, Guid asset) const {
  const AssetRecord* const record = asset ? scene_.assets().catalog().find(asset) : nullptr;
  return box_of(collider, record != nullptr ? record->facts.bounds : Box());
}

float BodySurvey::reach_of(const Collider& collider, Guid asset, const Pose& pose,
                           Vec3 scale) const {
  const Box own = bounds_of(collider, asset);
  if (own.empty()) {
    return 0;
  }
  const Box box = pose == Pose() ? own : transformed(own, to_affine(pose));
  return glm::length(glm::max(-box.min, box.max) * scale);
}

bool BodySurvey::lacks_ground(Entity node, Vec3 position, Vec3 velocity, float reach) const {
  constexpr float seconds_ahead = 2.0F / ticks_per_second;
  const Node& identity = *world_.get<Node>(node);
  return scene_.scenes().lacks_ground(identity, position, reach) ||
         scene_.scenes().lacks_ground(identity, position + velocity * seconds_ahead, reach);
}

}  // namespace helio::detail
