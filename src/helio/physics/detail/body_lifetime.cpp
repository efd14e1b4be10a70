// The part of `Bodies` that makes and removes Jolt's objects, for play and for a restore alike.
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

#include "helio/core/serialize.hpp"
#include "helio/physics/detail/bodies.hpp"

namespace helio::detail {
namespace {

/// Jolt orders contacts by id, so ids come from handles, which a snapshot keeps.
JPH::BodyID id_for(BodyHandle handle) {
  return JPH::BodyID(handle.index, static_cast<JPH::uint8>(handle.generation / 2));
}

Status check(const Blueprint& blueprint, BodyHandle handle) {
  const std::optional<Collider>& collider = blueprint.collider;
  if (handle.index >= max_bodies) {
    return fail("there are more than {} nodes with a Collider, RigidBody or Character", max_bodies);
  }
  if (!blueprint.in_range()) {
    return fail("physics takes positions up to {} and scales up to {}", max_distance, max_scale);
  }
  if (blueprint.character && blueprint.rigid_body) {
    return fail("a Character moves by itself: remove the RigidBody");
  }
  if (blueprint.character && collider && !collider->trigger) {
    return fail("a Character has its own capsule: remove the Collider, or make it a trigger");
  }
  if (collider && collider->shape == ColliderShape::Mesh &&
      (collider->trigger || blueprint.kind() == BodyKind::Dynamic)) {
    return fail("Collider: a \"mesh\" has no inside, so it cannot be {}; use \"convex\"",
                collider->trigger ? "a trigger" : "dynamic");
  }
  return {};
}

}  // namespace

void describe(Description<Blueprint>& type) {
  type.field("node", &Blueprint::node)
      .field("collider", &Blueprint::collider)
      .field("rigid_body", &Blueprint::rigid_body)
      .field("character", &Blueprint::character)
      .field("pose", &Blueprint::pose)
      .field("held", &Blueprint::held);
}

Status Bodies::build(BodyHandle handle) {
  Body& body = bodies_[handle];
  by_node_.resize(std::max<std::size_t>(by_node_.size(), body.node.index + 1));
  by_node_[body.node.index] = handle;
  HELIO_TRY(check(body, handle));

  JPH::ShapeRefC shape;
  if (body.collider) {
    shape = HELIO_TRY(
        shapes_.of(*body.collider, body.pose.scale).transform_error([](const Error& error) {
          return error.within("Collider");
        }));
    if (shape == nullptr) {
      return {};  // With no shape, a dynamic body would fall out of the world.
    }
    body.model = shapes_.hold(*body.collider);
  }
  const bool is_trigger = body.collider && body.collider->trigger;
  if (body.character) {
    HELIO_TRY(build_character(body, id_for(handle)));
    characters_.insert(handle);
  } else if (body.rigid_body || !is_trigger) {
    build_rigid(body, id_for(handle),
                shape == nullptr || is_trigger ? new JPH::EmptyShape() : shape.GetPtr());
  }
  if (is_trigger) {
    body.trigger = shape;
    triggers_.insert(handle);
  }
  if (body.kind() == BodyKind::Kinematic) {
    kinematic_.insert(handle);
  }
  ++added_;
  return {};
}

Status Bodies::build_character(Body& body, JPH::BodyID id) {
  const Character& character = *body.character;
  JPH::CharacterVirtualSettings settings;
  settings.mShape = HELIO_TRY(Shapes::of(character).transform_error(
      [](const Error& error) { return error.within("Character"); }));
  settings.mID = JPH::CharacterID(id.GetIndexAndSequenceNumber());
  settings.mMaxSlopeAngle = character.max_slope;
  settings.mEnhancedInternalEdgeRemoval = true;
  // Only what touches the lower end of the capsule can carry it.
  settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -character.radius);
  // The inner body is what rays, triggers, bodies and other characters meet.
  settings.mInnerBodyShape = settings.mShape;
  settings.mInnerBodyIDOverride = id;
  settings.mInnerBodyLayer = moving_layer;
  body.walker = new JPH::CharacterVirtual(&settings, to_jolt(body.pose.position),
                                          JPH::Quat::sIdentity(), &jolt_->system());
  body.id = id;
  return {};
}

void Bodies::build_rigid(Body& body, JPH::BodyID id, const JPH::Shape* shape) {
  constexpr std::array motions = {JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                                  JPH::EMotionType::Dynamic};
  const BodyKind kind = body.kind();
  JPH::BodyCreationSettings settings(
      shape, to_jolt(body.pose.position), to_jolt(body.pose.rotation),
      motions[std::to_underlying(kind)],
      kind == BodyKind::Static && !body.held ? still_layer : moving_layer);
  const Collider collider = body.collider.value_or(Collider());
  settings.mFriction = collider.friction;
  settings.mRestitution = collider.bounce;
  if (kind == BodyKind::Dynamic) {
    const RigidBody& rigid = *body.rigid_body;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = rigid.mass;
    settings.mLinearVelocity = to_jolt(rigid.velocity);
    settings.mAngularVelocity = to_jolt(rigid.angular_velocity);
    settings.mGravityFactor = rigid.gravity_scale;
    settings.mLinearDamping = 0;
    if (body.collider && !collider.trigger) {
      settings.mMotionQuality = JPH::EMotionQuality::LinearCast;  // So that it does not tunnel.
    }
  } else if (kind == BodyKind::Kinematic) {
    // Jolt wants a mass that it never uses, and cannot work one out for a mesh.
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
  }
  jolt_->bodies().CreateBodyWithID(id, settings);
  jolt_->bodies().AddBody(id, JPH::EActivation::Activate);
  body.id = id;
}

void Bodies::remove(BodyHandle handle) {
  const Body* const body = bodies_.find(handle);
  if (body == nullptr) {
    return;
  }
  if (!body->id.IsInvalid()) {
    jolt_->wake_around(body->id);
    if (body->walker == nullptr) {  // A walker takes its inner body with it.
      jolt_->bodies().RemoveBody(body->id);
      jolt_->bodies().DestroyBody(body->id);
    }
  }
  characters_.erase(handle);
  triggers_.erase(handle);
  kinematic_.erase(handle);
  bodies_.erase(handle);
}

void Bodies::save(ByteWriter& out) const {
  bodies_.save_handles(out);
  bodies_.each([&](BodyHandle /*handle*/, const Blueprint& body) { write_binary(body, out); });
  JoltStream stream(out);
  jolt_->system().SaveState(stream);
  for (const BodyHandle handle : characters_) {
    bodies_[handle].walker->SaveState(stream);
  }
}

void Bodies::restore(ByteReader& in) {
  characters_.clear();
  triggers_.clear();
  kinematic_.clear();
  bodies_.restore_handles(in);
  jolt_ = std::make_unique<JoltWorld>(scene_.simulation().jobs());
  bodies_.each([&](BodyHandle handle, Body& body) {
    body = {read_binary<Blueprint>(in)};
    if (!in.ok() || !scene_.world().alive(body.node)) {
      in.reject();
      return;
    }
    changed_.push_back(body.node);
    std::ignore = build(handle);  // One that fails was reported when it was first built.
  });
  JoltStream stream(in);
  if (!in.ok() || !jolt_->system().RestoreState(stream)) {
    in.reject();
    return;
  }
  each_character([&](Body& body) { body.walker->RestoreState(stream); });
}

}  // namespace helio::detail
