#include "helio/physics/detail/characters.hpp"

#include <algorithm>

#include "helio/physics/detail/sieves.hpp"

namespace helio::detail {
namespace {

using WalkerContact = JPH::CharacterVirtual::Contact;

constexpr float terminal_speed = 60;
/// A contact goes on across this gap, so that a crate which is pushed along does not flicker.
constexpr float grazing_distance = 0.05F;

bool on_ground(const JPH::CharacterVirtual& walker) {
  return walker.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
}

bool under_ceiling(const JPH::CharacterVirtual& walker) {
  return std::ranges::any_of(walker.GetActiveContacts(), [](const WalkerContact& contact) {
    return contact.mHadCollision && contact.mContactNormal.GetY() < -0.7F;
  });
}

Vec3 level_part(Vec3 vector) {
  return {vector.x, 0, vector.z};
}

/// Applies jumps and gravity, and returns the velocity in the world for this step.
Vec3 plan_travel(Character& character, Vec3 ground_velocity, bool standing, float seconds) {
  Vec3& velocity = character.velocity;
  const bool jumps = character.grounded && velocity.y > 0;
  if (standing || jumps) {
    character.platform_velocity =
        glm::clamp(level_part(ground_velocity), -max_body_speed, max_body_speed);
  }
  if (standing) {
    // With no gravity on the ground, it does not creep down slopes.
    velocity.y = 0;
    return velocity + ground_velocity;
  }
  if (jumps) {  // A rising floor adds to it.
    velocity.y += std::max(ground_velocity.y, 0.0F);
  }
  // The mean of the speeds before and after gives the parabola exactly.
  const float before = velocity.y;
  velocity.y = std::max(before - character.gravity * seconds, std::min(before, -terminal_speed));
  return level_part(velocity + character.platform_velocity) + Vec3(0, (before + velocity.y) / 2, 0);
}

/// A wall takes away what a platform gave, or it would go on once the character is past the edge.
void stop_at_walls(Vec3& velocity, const JPH::CharacterVirtual& walker) {
  for (const WalkerContact& contact : walker.GetActiveContacts()) {
    const Vec3 out = level_part(from_jolt(contact.mContactNormal));
    const float closing = glm::dot(velocity - from_jolt(contact.mLinearVelocity), out);
    if (contact.mHadCollision && glm::dot(out, out) > 0.5F && closing < 0) {
      velocity -=
          out * (std::max(closing, std::min(glm::dot(velocity, out), 0.0F)) / glm::dot(out, out));
    }
  }
}

/// Jolt looks 15 cm ahead for the top of a step. In the inner corner of two steps that is not over
/// either, so one that has got nowhere looks as far as its radius.
void climb_out_of_corner(const Body& body, JoltWorld& jolt, const PartSieve& sieve, Vec3 from,
                         Vec3 travel, float seconds) {
  JPH::CharacterVirtual& walker = *body.walker;
  const Vec3 wanted = level_part(travel) * seconds;
  const Vec3 gone = from_jolt(walker.GetPosition()) - from;
  if (glm::dot(gone, wanted) < 0.1F * glm::dot(wanted, wanted) &&
      walker.CanWalkStairs(to_jolt(travel))) {
    const Character& character = *body.character;
    walker.WalkStairs(seconds, {0, character.step_height, 0}, to_jolt(wanted),
                      to_jolt(glm::normalize(wanted) * character.radius), JPH::Vec3::sZero(), {},
                      {}, sieve, sieve, jolt.scratch());
  }
}

/// Returns the velocity that it set out with.
Vec3 move_walker(Body& body, const Bodies& bodies, float seconds) {
  Character& character = *body.character;
  JPH::CharacterVirtual& walker = *body.walker;
  JoltWorld& jolt = bodies.jolt();
  walker.UpdateGroundVelocity();
  const bool standing = on_ground(walker) && character.velocity.y <= 0;
  const Vec3 travel =
      plan_travel(character, from_jolt(walker.GetGroundVelocity()), standing, seconds);

  const PartSieve sieve(bodies, body);
  const JPH::Vec3 step_up(0, character.step_height, 0);
  JPH::CharacterVirtual::ExtendedUpdateSettings settings;
  settings.mStickToFloorStepDown = JPH::Vec3::sZero();
  settings.mWalkStairsStepUp = standing ? step_up : JPH::Vec3::sZero();
  const Vec3 from = from_jolt(walker.GetPosition());
  walker.SetMass(character.mass);
  walker.SetLinearVelocity(to_jolt(travel));
  walker.ExtendedUpdate(seconds, jolt.system().GetGravity(), settings, {}, {}, sieve, sieve,
                        jolt.scratch());
  if (standing && character.step_height > 0) {
    climb_out_of_corner(body, jolt, sieve, from, travel, seconds);
  }
  // Jolt's own sticking lets go of a character that walks over a crest.
  if (standing && !walker.IsSupported() && character.step_height > 0) {
    walker.StickToFloor(-step_up, {}, {}, sieve, sieve, jolt.scratch());
  }

  character.grounded = on_ground(walker) && character.velocity.y <= 0;
  if (character.grounded || (character.velocity.y > 0 && under_ceiling(walker))) {
    character.velocity.y = 0;
  }
  if (!character.grounded) {
    stop_at_walls(character.platform_velocity, walker);
  }
  return travel;
}

/// Brings each dynamic body in its way up to its own speed, as far as its strength goes. Jolt would
/// spend the whole strength again on each pass of its solver.
void push_bodies(const Body& body, JoltWorld& jolt, Vec3 travel, float seconds) {
  float left = body.character->strength * seconds;
  for (const WalkerContact& contact : body.walker->GetActiveContacts()) {
    const JPH::Body* const other = jolt.find(contact.mBodyB);
    if (!contact.mHadCollision || other == nullptr || !other->IsDynamic()) {
      continue;
    }
    const JPH::Vec3 way = -contact.mContactNormal;
    const float closing = (to_jolt(travel) - other->GetPointVelocity(contact.mPosition)).Dot(way);
    const JPH::Vec3 lever = (contact.mPosition - other->GetCenterOfMassPosition()).Cross(way);
    const float give = other->GetMotionProperties()->GetInverseMass() +
                       other->GetInverseInertia().Multiply3x3(lever).Dot(lever);
    if (closing <= 0 || give <= 0) {
      continue;
    }
    JPH::Vec3 impulse = std::min(closing / give, left) * way;
    impulse.SetY(std::max(impulse.GetY(), 0.0F));  // Only its weight presses down.
    if (const float spent = impulse.Length(); spent > 0) {
      left = std::max(left - spent, 0.0F);
      jolt.bodies().AddImpulse(contact.mBodyB, impulse, contact.mPosition);
    }
  }
}

void turn_with_platform(const Body& body, const Bodies& bodies, float seconds) {
  const JPH::Body* const ground = bodies.jolt().find(body.walker->GetGroundBodyID());
  if (!body.character->grounded || ground == nullptr || !ground->IsKinematic()) {
    return;
  }
  if (const float rate = ground->GetAngularVelocity().GetY(); rate != 0) {
    Hierarchy& hierarchy = bodies.scene().hierarchy();
    const Quat facing = hierarchy.current_world_pose(body.node).rotation;
    const Quat turned = glm::normalize(axis_angle({0, 1, 0}, rate * seconds) * facing);
    // Below the platform's own node it has been turned already.
    Entity above = body.node;
    while (above && above != bodies[ground->GetID()].node) {
      above = hierarchy.parent(above);
    }
    if (!above) {
      hierarchy.set_world_rotation(body.node, turned);
    }
  }
}

/// With no `travel` it has not moved, and knows only the real contacts of its last step.
void note_touches(const Body& body, const Bodies& bodies, std::optional<Vec3> travel,
                  ContactPairs& contacts) {
  for (const WalkerContact& contact : body.walker->GetActiveContacts()) {
    const bool close = travel && !contact.mWasDiscarded && contact.mDistance < grazing_distance;
    if ((contact.mHadCollision || close) && bodies.jolt().find(contact.mBodyB) != nullptr) {
      const JPH::Vec3 closing = contact.mLinearVelocity - to_jolt(travel.value_or(Vec3(0)));
      contacts.note(body.id, contact.mBodyB, contact.mPosition, contact.mContactNormal,
                    closing.Dot(contact.mContactNormal), !contact.mHadCollision);
    }
  }
}

}  // namespace

// Over ground that has not arrived it stands still, and the edge of that is a wall.
void walk_character(Body& body, Bodies& bodies, ContactPairs& contacts, float seconds) {
  Scene& scene = bodies.scene();
  const Node& node = *scene.world().get<Node>(body.node);
  const Vec3 here = from_jolt(body.walker->GetPosition());
  if (scene.scenes().lacks_ground(node, here)) {
    note_touches(body, bodies, std::nullopt, contacts);
    return;
  }
  Character& character = *body.character;
  const Vec3 wanted = character.velocity;
  if (scene.scenes().lacks_ground(node, here + (wanted + character.platform_velocity) * seconds)) {
    character.velocity = {0, wanted.y, 0};
    character.platform_velocity = Vec3(0);
  }
  const Vec3 travel = move_walker(body, bodies, seconds);
  note_touches(body, bodies, travel, contacts);
  push_bodies(body, bodies.jolt(), travel, seconds);
  turn_with_platform(body, bodies, seconds);
  character.velocity = {wanted.x, character.velocity.y, wanted.z};
  *scene.world().edit<Character>(body.node) = character;
}

}  // namespace helio::detail
