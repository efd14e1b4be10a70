#include "helio/physics/detail/forces.hpp"

namespace helio::detail {
namespace {

/// More than takes the heaviest body to the highest speed in a tick, and too little to overflow.
Vec3 bounded(Vec3 push) {
  constexpr float most = 1e14F;
  return glm::clamp(push, -most, most);
}

}  // namespace

Vec3 Forces::moment_of(Entity node, Vec3 push, Vec3 point) {
  const JPH::Body* const body = bodies_.dynamic_body_now(node);
  return body != nullptr
             ? bounded(glm::cross(bounded(point - from_jolt(body->GetCenterOfMassPosition())),
                                  bounded(push)))
             : Vec3(0);
}

void Forces::impulse(Entity node, Vec3 impulse, std::optional<Vec3> point) {
  if (point) {
    angular_impulse(node, moment_of(node, impulse, *point));
  }
  RigidBody& body = *bodies_.scene().world().edit<RigidBody>(node);
  if (body.kind == BodyKind::Dynamic) {
    body.velocity =
        glm::clamp(body.velocity + impulse / body.mass, -max_body_speed, max_body_speed);
  }
}

void Forces::angular_impulse(Entity node, Vec3 impulse) {
  if (const JPH::Body* const body = bodies_.dynamic_body_now(node)) {
    Vec3& spin = bodies_.scene().world().edit<RigidBody>(node)->angular_velocity;
    spin += from_jolt(body->GetInverseInertia().Multiply3x3(to_jolt(bounded(impulse))));
    if (const double rate = glm::length(glm::dvec3(spin)); rate > max_body_spin) {
      spin = glm::dvec3(spin) * (max_body_spin / rate);
    }
  }
}

void Forces::add_force(Entity node, Vec3 force, std::optional<Vec3> point) {
  pending_.push_back({node, bounded(force), point ? moment_of(node, force, *point) : Vec3(0)});
}

void Forces::add_torque(Entity node, Vec3 torque) {
  pending_.push_back({node, Vec3(0), bounded(torque)});
}

void Forces::apply() {
  for (const auto& [node, force, torque] : pending_) {
    const Body* const body = bodies_.find(node);
    if (body != nullptr && !body->id.IsInvalid() && (force != Vec3(0) || torque != Vec3(0))) {
      bodies_.jolt().bodies().AddForceAndTorque(body->id, to_jolt(force), to_jolt(torque));
    }
  }
}

void Forces::save(ByteWriter& out) const {
  out.write_array(std::span(pending_));
}

void Forces::restore(ByteReader& in) {
  pending_.assign_range(in.read_array<Pending>());
}

}  // namespace helio::detail
