// What physics tells of two nodes that meet. Each of the two gets its own event, with the other in
// it. For a body of several colliders, the node is the one that has the `RigidBody`.
#pragma once

#include "helio/core/type.hpp"

namespace helio {

struct TriggerEvent {
  Entity entity;
  Entity other;
};

struct TriggerEnter : TriggerEvent {};
struct TriggerStay : TriggerEvent {};
struct TriggerExit : TriggerEvent {};

struct ContactEnter {
  Entity entity;
  Entity other;
  Vec3 point{0};
  Vec3 normal{0};
  float speed = 0;
};

struct ContactStay {
  Entity entity;
  Entity other;
  Vec3 point{0};
  Vec3 normal{0};
};

struct ContactExit {
  Entity entity;
  Entity other;
};

void describe(Description<TriggerEnter>& type);
void describe(Description<TriggerStay>& type);
void describe(Description<TriggerExit>& type);
void describe(Description<ContactEnter>& type);
void describe(Description<ContactStay>& type);
void describe(Description<ContactExit>& type);

}  // namespace helio
