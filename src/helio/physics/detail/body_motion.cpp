// The part of `Bodies` that steps Jolt, and moves the nodes.
#include <algorithm>
#include <bit>

#include "helio/physics/detail/bodies.hpp"

namespace helio::detail {

void Bodies::drive_kinematic(float seconds) {
  for (const BodyHandle handle : kinematic_) {
    Body& body = bodies_[handle];
    if (const Body* const carrier = find(body.carrier); carrier == nullptr || !carrier->walker) {
      drive(body, seconds);
    }
  }
}

void Bodies::drive_carried(float seconds) {
  for (const BodyHandle handle : kinematic_) {
    Body& body = bodies_[handle];
    if (Body* const carrier = find(body.carrier); carrier != nullptr && carrier->walker) {
      write_back(*carrier);
      drive(body, seconds);
    }
  }
}

void Bodies::drive(Body& body, float seconds) {
  const RigidBody rigid = body.rigid_body.value_or(RigidBody());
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
  constexpr std::size_t worth_balancing = 256;
  if (added_ >= worth_balancing) {
    jolt_->system().OptimizeBroadPhase();
    added_ = 0;
  }
  ++steps_;
  note_awake();  // Some of these fall asleep in the step, and others wake.
  if (const Status stepped = jolt_->step(seconds);
      !stepped && !std::exchange(overflow_reported_, true)) {
    scene_.simulation().log().fault(stepped.error());
  }
  note_awake();
  write_back();
}

// Jolt's list is in no fixed order, and bits put it in one with no sort.
void Bodies::note_awake() {
  const auto note = [&](JPH::BodyID id) {
    moved_[id.GetIndex() / 64] |= std::uint64_t{1} << (id.GetIndex() % 64);
  };
  const JPH::PhysicsSystem& system = jolt_->system();
  constexpr JPH::EBodyType rigid = JPH::EBodyType::RigidBody;
  std::ranges::for_each(
      std::span(system.GetActiveBodiesUnsafe(rigid), system.GetNumActiveBodies(rigid)), note);
  each_character([&](const Body& body) { note(body.id); });
}

// The step has pushed the bodies out of the cache. Listing them first lets those misses overlap.
void Bodies::write_back() {
  const Hierarchy& hierarchy = scene_.hierarchy();
  by_depth_.clear();
  const std::size_t words = std::min(moved_.size(), (bodies_.index_limit() + 63) / 64);
  for (std::uint32_t word = 0; word < words; ++word) {
    for (std::uint64_t bits = std::exchange(moved_[word], 0); bits != 0; bits &= bits - 1) {
      Body& body = bodies_[bodies_.handle_at(64 * word + std::countr_zero(bits))];
      if (body.walker != nullptr || body.kind() == BodyKind::Dynamic) {
        by_depth_.emplace_back(hierarchy.depth(body.node), &body);
      }
    }
  }
  // A parent is put in place before its child, whose pose is relative to it.
  if (!std::ranges::is_sorted(by_depth_)) {
    std::ranges::sort(by_depth_);
  }
  constexpr std::size_t look_ahead = 8;
  for (std::size_t index = 0; index < by_depth_.size(); ++index) {
    if (index + look_ahead < by_depth_.size()) {
      const JPH::Body* const soon = jolt_->find(by_depth_[index + look_ahead].second->id);
      __builtin_prefetch(soon + 1);  // Its velocities follow it.
    }
    write_back(*by_depth_[index].second);
  }
}

void Bodies::write_back(Body& body) {
  Hierarchy& hierarchy = scene_.hierarchy();
  if (body.walker != nullptr) {
    const Vec3 position = from_jolt(body.walker->GetPosition());
    if (position != hierarchy.current_world_pose(body.node).position) {
      hierarchy.set_world_position(body.node, position);
    }
  } else {
    const JPH::Body& rigid = *jolt_->find(body.id);
    hierarchy.set_world_position(body.node, from_jolt(rigid.GetPosition()));
    hierarchy.set_world_rotation(body.node, from_jolt(rigid.GetRotation()));
    body.rigid_body->velocity = from_jolt(rigid.GetLinearVelocity());
    body.rigid_body->angular_velocity = from_jolt(rigid.GetAngularVelocity());
    *scene_.world().edit<RigidBody>(body.node) = *body.rigid_body;
  }
  const Pose pose = hierarchy.current_world_pose(body.node);
  body.pose = {{pose.position, pose.rotation, body.pose.scale}};
  known_[body.node.index].written_in = steps_;
  if (!in_range(pose) || !same_scale(body.pose.scale, pose.scale) ||
      (body.rigid_body &&
       survey_.lacks_ground(body.node, pose.position, body.rigid_body->velocity, body.reach))) {
    changed_.push_back(body.node);
  }
}

}  // namespace helio::detail
