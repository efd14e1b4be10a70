#include "helio/physics/detail/characters.hpp"

#include <algorithm>

namespace helio::detail {
namespace {

constexpr float terminal_speed = 60;

bool on_ground(const JPH::CharacterVirtual& walker) {
  return walker.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
}

bool under_ceiling(const JPH::CharacterVirtual& walker) {
  return std::ranges::any_of(walker.GetActiveContacts(), [](const auto& contact) {
    return contact.mHadCollision && contact.mContactNormal.GetY() < -0.7F;
  });
}

}  // namespace

void move_character(Character& character, JPH::CharacterVirtual& walker, JoltWorld& jolt,
                    float seconds) {
  Vec3& velocity = character.velocity;
  walker.UpdateGroundVelocity();
  const bool standing = on_ground(walker) && velocity.y <= 0;
  if (character.grounded && velocity.y > 0) {  // A jump, which a rising floor adds to.
    velocity.y += std::max(walker.GetGroundVelocity().GetY(), 0.0F);
  }
  Vec3 travel = velocity;
  if (standing) {
    // With no gravity on the ground, it does not creep down slopes.
    travel = Vec3(velocity.x, 0, velocity.z) + from_jolt(walker.GetGroundVelocity());
    velocity.y = 0;
  } else {
    // The mean of the speeds before and after gives the parabola exactly.
    velocity.y =
        std::max(velocity.y - character.gravity * seconds, std::min(velocity.y, -terminal_speed));
    travel.y = (travel.y + velocity.y) / 2;
  }

  const JPH::Vec3 step_up(0, character.step_height, 0);
  JPH::CharacterVirtual::ExtendedUpdateSettings settings;
  settings.mStickToFloorStepDown = JPH::Vec3::sZero();
  settings.mWalkStairsStepUp = standing ? step_up : JPH::Vec3::sZero();
  walker.SetLinearVelocity(to_jolt(travel));
  walker.ExtendedUpdate(seconds, jolt.system().GetGravity(), settings, {}, {}, {}, {},
                        jolt.scratch());
  // Jolt's own sticking lets go of a character that walks over a crest.
  if (standing && !walker.IsSupported() && character.step_height > 0) {
    walker.StickToFloor(-step_up, {}, {}, {}, {}, jolt.scratch());
  }

  character.grounded = on_ground(walker) && velocity.y <= 0;
  if (character.grounded || (velocity.y > 0 && under_ceiling(walker))) {
    velocity.y = 0;
  }
}

}  // namespace helio::detail
