#include "helio/physics/detail/bodies.hpp"

#include <algorithm>

#include "helio/scene/volumes.hpp"

namespace helio::detail {
namespace {

/// A scale that is read back from a turning matrix wobbles in its last bits.
bool same_scale(Vec3 left, Vec3 right) {
  return glm::all(glm::lessThanEqual(glm::abs(left - right), glm::abs(left) * 1e-4F));
}

/// Whether a body that was built from `built` can be made to match `wanted` without a rebuild.
bool same_build(const Blueprint& built, const Blueprint& wanted) {
  const auto rigid_part = [](const RigidBody& body) { return std::pair(body.kind, body.mass); };
  const auto character_part = [](const Character& character) {
    return std::tuple(character.radius, character.height, character.max_slope);
  };
  if (!built.in_range() || !wanted.in_range()) {
    return built.in_range() == wanted.in_range();
  }
  return built.collider == wanted.collider &&
         (!built.collider || same_scale(built.pose.scale, wanted.pose.scale)) &&
         built.rigid_body.transform(rigid_part) == wanted.rigid_body.transform(rigid_part) &&
         built.character.transform(character_part) == wanted.character.transform(character_part);
}

template <class T>
std::optional<T> copy_of(const T* component) {
  return component != nullptr ? std::optional(*component) : std::nullopt;
}

}  // namespace

Bodies::Bodies(Scene& scene)
    : scene_(scene),
      shapes_(scene.assets()),
      jolt_(std::make_unique<JoltWorld>(scene.simulation().jobs())) {
  scene.hierarchy().on_moved([this](std::span<const Entity> nodes) {
    for (const Entity node : nodes) {
      if (handle_of(node)) {
        changed_.push_back(node);
      }
    }
  });
  World& world = scene.world();
  const auto note = [this](Entity node) { changed_.push_back(node); };
  world.on_remove<Collider>(note);
  world.on_remove<RigidBody>(note);
  world.on_remove<Character>(note);
  world.on_remove<Model>(note);
  world.on_remove<Node>([this](Entity node) { remove(handle_of(node)); });
}

BodyHandle Bodies::handle_of(Entity node) const {
  const BodyHandle handle = node.index < by_node_.size() ? by_node_[node.index] : BodyHandle();
  const Body* const body = bodies_.find(handle);
  return body != nullptr && body->node == node ? handle : BodyHandle();
}

std::optional<Blueprint> Bodies::blueprint_of(Entity node) const {
  const World& world = scene_.world();
  Blueprint wanted{node, copy_of(world.get<Collider>(node)), copy_of(world.get<RigidBody>(node)),
                   copy_of(world.get<Character>(node))};
  if (!scene_.active(node) || world.get<Node>(node)->arriving ||
      !(wanted.collider || wanted.rigid_body || wanted.character)) {
    return std::nullopt;
  }
  if (const Guid model = model_of(node)) {
    if (scene_.assets().left_out(model)) {
      return std::nullopt;  // With no shape, a dynamic body would fall out of the world.
    }
    wanted.collider->asset = model;
  }
  wanted.pose = {scene_.hierarchy().current_world_pose(node)};
  if (wanted.kind() == BodyKind::Dynamic) {
    constexpr float seconds_ahead = 2.0F / ticks_per_second;
    const Node& identity = *world.get<Node>(node);
    const Vec3 here = wanted.pose.position;
    const Vec3 ahead = here + wanted.rigid_body->velocity * seconds_ahead;
    const Box box = collider_box(node);
    const float radius =
        box.empty() ? 0 : glm::length(glm::max(-box.min, box.max) * wanted.pose.scale);
    wanted.held = scene_.scenes().lacks_ground(identity, here, radius) ||
                  scene_.scenes().lacks_ground(identity, ahead, radius);
  }
  return wanted;
}

Box Bodies::collider_box(Entity node) const {
  const Collider* const collider = scene_.world().get<Collider>(node);
  if (collider == nullptr || collider->trigger) {
    return {};
  }
  const Guid asset = model_of(node);
  const AssetRecord* const model = asset ? scene_.assets().catalog().find(asset) : nullptr;
  return box_of(*collider, model != nullptr ? model->facts.bounds : Box());
}

Box Bodies::ground_of(Entity node) const {
  const RigidBody* const body = scene_.world().get<RigidBody>(node);
  const Box box = collider_box(node);
  return box.empty() || (body != nullptr && body->kind == BodyKind::Dynamic)
             ? Box()
             : transformed(box, scene_.hierarchy().current_world_matrix(node));
}

Guid Bodies::model_of(Entity node) const {
  const Collider* const collider = scene_.world().get<Collider>(node);
  if (collider == nullptr || collider->shape < ColliderShape::Convex) {
    return {};
  }
  const Model* const model = scene_.world().get<Model>(node);
  return collider->asset || model == nullptr ? collider->asset : model->asset;
}

void Bodies::reload(const Reloaded& reloaded) {
  if (!reloaded.has_type(asset_type::model)) {
    return;
  }
  scene_.world().each<const Collider>([&](Entity node, const Collider& /*collider*/) {
    if (reloaded.has(model_of(node))) {
      remove(handle_of(node));
      reconcile_or_report(node, Travel::Jump);
    }
  });
}

Status Bodies::reconcile(Entity node, Travel travel) {
  const std::optional<Blueprint> wanted = blueprint_of(node);
  const BodyHandle handle = handle_of(node);
  // One that failed to build would only fail again.
  if (handle && wanted && same_build(bodies_[handle], *wanted) &&
      (bodies_[handle].held == wanted->held || bodies_[handle].id.IsInvalid())) {
    update(bodies_[handle], *wanted, travel);
    return {};
  }
  remove(handle);
  if (!wanted) {
    return {};
  }
  if (const Status built = build(bodies_.insert({*wanted})); !built) {
    return Failure(scene_.fault_in(node, built.error().describe()));
  }
  return {};
}

void Bodies::reconcile_or_report(Entity node, Travel travel) {
  if (const Status status = reconcile(node, travel); !status) {
    scene_.simulation().log().fault(status.error());
  }
}

void Bodies::update(Body& body, const Blueprint& wanted, Travel travel) {
  const Blueprint before = std::exchange(static_cast<Blueprint&>(body), wanted);
  body.pose.scale = before.pose.scale;
  if (body.id.IsInvalid()) {
    return;
  }
  JPH::BodyInterface& bodies = jolt_->bodies();
  if (body.walker != nullptr) {
    if (body.pose.position != before.pose.position) {
      body.walker->SetPosition(to_jolt(body.pose.position));
      body.walker->RefreshContacts({}, {}, {}, {}, jolt_->scratch());
    }
    return;
  }
  const bool jumps =
      body.kind() == BodyKind::Kinematic ? travel == Travel::Jump : body.pose != before.pose;
  if (jumps) {
    jolt_->wake_around(body.id);
    bodies.SetPositionAndRotation(body.id, to_jolt(body.pose.position), to_jolt(body.pose.rotation),
                                  JPH::EActivation::Activate);
    jolt_->wake_around(body.id);
  }
  if (body.kind() == BodyKind::Dynamic) {
    const auto motion = [](const RigidBody& rigid) {
      return std::tuple(rigid.velocity, rigid.angular_velocity, rigid.gravity_scale);
    };
    if (const RigidBody& rigid = *body.rigid_body; motion(rigid) != motion(*before.rigid_body)) {
      bodies.SetLinearAndAngularVelocity(body.id, to_jolt(rigid.velocity),
                                         to_jolt(rigid.angular_velocity));
      bodies.SetGravityFactor(body.id, rigid.gravity_scale);
      bodies.ActivateBody(body.id);
    }
  }
}

void Bodies::reconcile_changed() {
  World& world = scene_.world();
  scene_.hierarchy().update();
  const auto note = [this](Entity node, const auto& /*component*/) { changed_.push_back(node); };
  const auto note_known = [this](Entity node, const auto& /*component*/) {
    if (handle_of(node)) {
      changed_.push_back(node);
    }
  };
  world.each_changed<Collider>(cursors_[0], note);
  world.each_changed<RigidBody>(cursors_[1], note);
  world.each_changed<Character>(cursors_[2], note);
  world.each_changed<Model>(cursors_[3], note_known);
  world.each_changed<Node>(cursors_[4], note_known);
  if (const std::uint64_t ground = scene_.scenes().ground_version();
      std::exchange(ground_seen_, ground) != ground) {
    world.each<const RigidBody>(note_known);
  }
  std::ranges::sort(changed_);
  changed_.erase(std::ranges::unique(changed_).begin(), changed_.end());
  for (const Entity node : changed_) {
    reconcile_or_report(node, Travel::Sweep);
  }
  changed_.clear();
}

void Bodies::drive_kinematic(float seconds) {
  for (const BodyHandle handle : kinematic_) {
    drive(bodies_[handle], seconds);
  }
}

void Bodies::drive(Body& body, float seconds) {
  const RigidBody& rigid = *body.rigid_body;
  Hierarchy& hierarchy = scene_.hierarchy();
  const Pose before = hierarchy.current_world_pose(body.node);
  if (rigid.velocity != Vec3(0)) {
    hierarchy.set_world_position(body.node, before.position + rigid.velocity * seconds);
  }
  if (const float rate = glm::length(rigid.angular_velocity); rate > 0) {
    const Quat turn = axis_angle(rigid.angular_velocity / rate, rate * seconds);
    hierarchy.set_world_rotation(body.node, glm::normalize(turn * before.rotation));
  }
  const Pose pose = hierarchy.current_world_pose(body.node);
  body.pose = {{pose.position, pose.rotation, body.pose.scale}};
  jolt_->bodies().MoveKinematic(body.id, to_jolt(pose.position), to_jolt(pose.rotation), seconds);
}

void Bodies::step(float seconds) {
  JPH::PhysicsSystem& system = jolt_->system();
  constexpr std::size_t worth_balancing = 256;
  if (added_ >= worth_balancing) {
    system.OptimizeBroadPhase();
    added_ = 0;
  }
  std::pmr::vector<Body*> moved(&scene_.simulation().tick_arena());
  const auto note_awake = [&] {
    constexpr JPH::EBodyType rigid = JPH::EBodyType::RigidBody;
    for (const JPH::BodyID id :
         std::span(system.GetActiveBodiesUnsafe(rigid), system.GetNumActiveBodies(rigid))) {
      if (Body& body = bodies_[bodies_.handle_at(id.GetIndex())];
          body.kind() == BodyKind::Dynamic) {
        moved.push_back(&body);
      }
    }
  };
  note_awake();  // Some of these fall asleep in the step, and others wake.
  if (const Status stepped = jolt_->step(seconds);
      !stepped && !std::exchange(overflow_reported_, true)) {
    scene_.simulation().log().fault(stepped.error());
  }
  note_awake();
  each_character([&](Body& body) { moved.push_back(&body); });
  write_back(moved);
}

void Bodies::write_back(std::pmr::vector<Body*>& moved) {
  Hierarchy& hierarchy = scene_.hierarchy();
  std::ranges::sort(moved);
  moved.erase(std::ranges::unique(moved).begin(), moved.end());
  // A parent is put in place before its child, whose pose is relative to it.
  std::ranges::sort(moved, {},
                    [&](const Body* body) { return std::pair(hierarchy.depth(body->node), body); });
  for (Body* const body : moved) {
    if (body->walker != nullptr) {
      const Vec3 position = from_jolt(body->walker->GetPosition());
      if (position != hierarchy.current_world_pose(body->node).position) {
        hierarchy.set_world_position(body->node, position);
      }
    } else {
      const JPH::Body& rigid = *jolt_->system().GetBodyLockInterfaceNoLock().TryGetBody(body->id);
      hierarchy.set_world_position(body->node, from_jolt(rigid.GetPosition()));
      hierarchy.set_world_rotation(body->node, from_jolt(rigid.GetRotation()));
      body->rigid_body->velocity = from_jolt(rigid.GetLinearVelocity());
      body->rigid_body->angular_velocity = from_jolt(rigid.GetAngularVelocity());
      *scene_.world().edit<RigidBody>(body->node) = *body->rigid_body;
    }
    const Pose pose = hierarchy.current_world_pose(body->node);
    body->pose = {{pose.position, pose.rotation, body->pose.scale}};
  }
}

}  // namespace helio::detail
