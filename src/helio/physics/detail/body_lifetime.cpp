// The part of `Bodies` that makes and removes Jolt's objects, for play and for a restore alike.
#include <algorithm>

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

#include "helio/core/serialize.hpp"
#include "helio/physics/detail/bodies.hpp"
#include "helio/physics/detail/sieves.hpp"

namespace helio::detail {
namespace {

/// Jolt orders contacts by id, so ids come from handles, which a snapshot keeps.
JPH::BodyID id_for(BodyHandle handle) {
  return JPH::BodyID(handle.index, static_cast<JPH::uint8>(handle.generation / 2));
}

JPH::EAllowedDOFs freedom_of(const RigidBody& body) {
  const auto free_bits = [](AxisLocks locks) {
    return (locks.x ? 0 : 1) | (locks.y ? 0 : 2) | (locks.z ? 0 : 4);
  };
  return static_cast<JPH::EAllowedDOFs>(free_bits(body.lock_position) |
                                        (free_bits(body.lock_rotation) << 3));
}

bool is_dynamic(const Blueprint& blueprint) {
  return blueprint.rigid_body && blueprint.rigid_body->kind == BodyKind::Dynamic;
}

Status check_range(const Pose& pose) {
  return in_range(pose) ? Status()
                        : fail("physics takes positions up to {} and scales up to {}", max_distance,
                               max_scale);
}

Status check_blueprint(const Blueprint& blueprint, BodyHandle handle) {
  if (handle.index >= max_bodies) {
    return fail("there are more than {} bodies, characters and triggers", max_bodies);
  }
  HELIO_TRY(check_range(blueprint.pose));
  if (blueprint.character && blueprint.rigid_body) {
    return fail("a Character moves by itself: remove the RigidBody");
  }
  if (blueprint.character && !blueprint.parts.empty()) {
    return fail("a Character has its own capsule: remove the Collider, or make it a trigger");
  }
  if (is_dynamic(blueprint) && freedom_of(*blueprint.rigid_body) == JPH::EAllowedDOFs::None) {
    return fail("RigidBody: every axis is locked; make it \"static\" or \"kinematic\"");
  }
  return {};
}

Status check_inside(const Collider& collider, bool dynamic) {
  const bool is_mesh = collider.shape == ColliderShape::Mesh;
  if ((is_mesh || collider.shape == ColliderShape::HeightField) && (collider.trigger || dynamic)) {
    return fail(R"(a "{}" has no inside, so it cannot be {}; use "convex")",
                is_mesh ? "mesh" : "height_field", collider.trigger ? "a trigger" : "dynamic");
  }
  return {};
}

/// In the world's units, from the body's origin and along its axes.
Pose placed_in(const Blueprint& body, const BodyPart& part) {
  const Pose stretch{.scale = body.pose.scale};
  return part.node == body.node ? stretch : to_pose(to_affine(stretch) * to_affine(part.pose));
}

std::uint64_t flags_of(const Body& body) {
  const auto differ = [](const auto& all, auto by) {
    return std::ranges::adjacent_find(all, std::not_equal_to(), by) != all.end();
  };
  const auto surface = [](const BodyPart& part) {
    return std::pair(part.collider.friction, part.collider.bounce);
  };
  return (body.listens ? body_flag::listens : 0) |
         (differ(body.part_layering, std::identity()) ? body_flag::mixed_layers : 0) |
         (differ(body.parts, surface) ? body_flag::mixed_surfaces : 0);
}

}  // namespace

std::size_t Body::part_at(const JPH::SubShapeID& piece) const {
  if (!is_compound()) {
    return 0;
  }
  const auto& compound = static_cast<const JPH::CompoundShape&>(*shape);
  JPH::SubShapeID rest;
  return compound.GetCompoundUserData(compound.GetSubShapeIndexFromID(piece, rest));
}

void Bodies::make_jolt() {
  jolt_ = std::make_unique<JoltWorld>(scene_.simulation().jobs());
  jolt_->system().SetSimShapeFilter(pair_filter_.GetPtr());
}

Status Bodies::build(BodyHandle handle) {
  Body& body = bodies_[handle];
  known(body.node).own = handle;
  for (const BodyPart& part : body.parts) {
    if (part.node != body.node) {
      known(part.node).whole = handle;
      known(part.node).part = part.node;
    }
  }
  const auto in_node = [&](const Error& error) {
    return scene_.fault_in(body.node, error.describe());
  };
  HELIO_TRY(check_blueprint(body, handle).transform_error(in_node));
  if (!HELIO_TRY(build_shapes(body))) {
    return {};  // With no shape, a dynamic body would fall out of the world.
  }
  if (body.character) {
    HELIO_TRY(build_character(body, id_for(handle)).transform_error([&](const Error& error) {
      return in_node(error.within("Character"));
    }));
    characters_.insert(handle);
  } else if (body.rigid_body || !body.parts.empty()) {
    build_rigid(body, id_for(handle));
  }
  if (JPH::Body* const made = jolt_->find(body.id)) {
    made->SetUserData(flags_of(body));
    flagged_ += made->GetUserData() != 0 ? 1 : 0;
    made->GetCollisionGroup().SetGroupID(body.id.GetIndexAndSequenceNumber());
    filter_pairs_of(body);
  }
  if (body.trigger) {
    triggers_.insert(handle);
  }
  if (body.kind() == BodyKind::Kinematic) {
    kinematic_.insert(handle);
  }
  ++added_;
  return {};
}

Result<bool> Bodies::build_shapes(Body& body) {
  const auto in_collider = [&](Entity node) {
    return [this, &body, node](const Error& error) {
      return scene_.fault_in(scene_.world().alive(node) ? node : body.node,
                             error.within("Collider").describe());
    };
  };
  std::vector<PlacedShape> placed;
  std::vector<Layering> layerings;
  const auto add = [&](const BodyPart& part) -> Status {
    Collider collider = part.collider;
    if (collider.shape == ColliderShape::Mesh && is_dynamic(body) && part.node != body.node) {
      collider.shape = ColliderShape::Convex;
    }
    const Pose pose = placed_in(body, part);
    HELIO_TRY(check_range(pose));
    HELIO_TRY(check_inside(collider, is_dynamic(body)));
    constexpr float room_for_wobble = 1.001F;
    body.reach = std::max(
        body.reach,
        room_for_wobble * survey_.reach_of(collider, part.asset, part.pose, body.pose.scale));
    layerings.push_back(HELIO_TRY(layers_.layering(collider.layer, collider.mask)));
    placed.push_back({HELIO_TRY(shapes_.of(collider, part.asset, pose.scale)), pose});
    if (collider.uses_model() && placed.back().shape != nullptr) {
      body.models.push_back(shapes_.hold(collider, part.asset));
    }
    return {};
  };
  for (const BodyPart& part : body.parts) {
    HELIO_TRY(add(part).transform_error(in_collider(part.node)));
  }
  if (body.trigger) {
    HELIO_TRY(add(*body.trigger).transform_error(in_collider(body.node)));
  }
  if (std::ranges::any_of(placed, [](const PlacedShape& each) { return each.shape == nullptr; })) {
    return false;
  }
  if (body.trigger) {
    body.trigger_shape = placed.back().shape;
    body.trigger_mask = layerings.back().mask;
    placed.pop_back();
    layerings.pop_back();
  }
  if (!placed.empty()) {
    body.shape = HELIO_TRY(Shapes::joined(placed).transform_error(in_collider(body.node)));
    body.layering = {0, 0};
  }
  for (const Layering layering : layerings) {
    body.layering = {body.layering.layer | layering.layer, body.layering.mask | layering.mask};
  }
  if (body.is_compound()) {
    body.part_layering = std::move(layerings);
  }
  return true;
}

Status Bodies::build_character(Body& body, JPH::BodyID id) {
  const Character& character = *body.character;
  body.layering = HELIO_TRY(layers_.layering(character.layer, character.mask));
  body.shape = HELIO_TRY(Shapes::of(character));
  JPH::CharacterVirtualSettings settings;
  settings.mShape = body.shape;
  settings.mID = JPH::CharacterID(id.GetIndexAndSequenceNumber());
  settings.mMaxSlopeAngle = character.max_slope;
  settings.mMaxStrength = 0;  // `walk_character` does the pushing.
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

void Bodies::build_rigid(Body& body, JPH::BodyID id) {
  constexpr std::array motions = {JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                                  JPH::EMotionType::Dynamic};
  const BodyKind kind = body.kind();
  if (body.parts.empty()) {
    body.shape = new JPH::EmptyShape();
  }
  JPH::BodyCreationSettings settings(
      body.shape, to_jolt(body.pose.position), to_jolt(body.pose.rotation),
      motions[std::to_underlying(kind)],
      kind == BodyKind::Static && !body.held ? still_layer : moving_layer);
  if (!body.parts.empty()) {
    settings.mFriction = body.parts.front().collider.friction;
    settings.mRestitution = body.parts.front().collider.bounce;
  }
  // Jolt would merge the contacts of parts that lie on one plane, and give them one surface.
  settings.mUseManifoldReduction = (flags_of(body) & body_flag::mixed_surfaces) == 0;
  if (kind == BodyKind::Dynamic) {
    const RigidBody& rigid = *body.rigid_body;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = rigid.mass;
    settings.mLinearVelocity = to_jolt(rigid.velocity);
    settings.mAngularVelocity = to_jolt(rigid.angular_velocity);
    settings.mGravityFactor = rigid.gravity_scale;
    settings.mLinearDamping = rigid.damping;
    settings.mAngularDamping = rigid.angular_damping;
    settings.mAllowSleeping = rigid.can_sleep;
    settings.mAllowedDOFs = freedom_of(rigid);
    if (!body.parts.empty()) {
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

// Jolt asks the filter if either body of a pair has it, so most pairs cost no call.
void Bodies::filter_pairs_of(const Body& body) {
  if (body.layering.mask != all_layers || body.carrier || !body.apart.empty()) {
    jolt_->find(body.id)->GetCollisionGroup().SetGroupFilter(pair_filter_);
  }
}

void Bodies::remove(BodyHandle handle) {
  Body* const body = bodies_.find(handle);
  if (body == nullptr) {
    return;
  }
  if (!body->id.IsInvalid()) {
    on_removing(*body);
    flagged_ -= jolt_->find(body->id)->GetUserData() != 0 ? 1 : 0;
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
  each([&](const Blueprint& body) { write_binary(body, out); });
}

void Bodies::save_motion(ByteWriter& out) const {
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
  known_.clear();
  flagged_ = 0;
  bodies_.restore_handles(in);
  make_jolt();
  const World& world = scene_.world();
  bodies_.each([&](BodyHandle handle, Body& body) {
    body = {read_binary<Blueprint>(in)};
    const auto is_known = [&](const BodyPart& part) {
      return part.node.index < world.index_limit();
    };
    if (!in.ok() || !world.alive(body.node) || !std::ranges::all_of(body.parts, is_known)) {
      in.reject();
      return;
    }
    changed_.push_back(body.node);
    std::ignore = build(handle);  // One that fails was reported when it was first built.
  });
}

void Bodies::restore_motion(ByteReader& in) {
  JoltStream stream(in);
  if (!in.ok() || !jolt_->system().RestoreState(stream)) {
    in.reject();
    return;
  }
  each_character([&](Body& body) { body.walker->RestoreState(stream); });
}

}  // namespace helio::detail
