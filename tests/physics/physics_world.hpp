#pragma once

#include "helio/physics/physics.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {

/// Has a floor whose top is at Y = 0, and writes down the trigger events that `watched` gets.
struct PhysicsWorld : TestWorld {
  explicit PhysicsWorld(unsigned threads = 1) : TestWorld(threads) {
    simulation.schedule().add({.name = "test.events",
                               .phase = Phase::PostUpdate,
                               .after = {scene_system::moved},
                               .before = {scene_system::reacted},
                               .run = [this] {
                                 note<TriggerExit>('-');
                                 note<TriggerEnter>('+');
                               }});
    start();
    floor = add_node("floor", {0, -0.5F, 0}, Collider{.size = {200, 1, 200}});
  }

  template <class Event>
  void note(char sign) {
    simulation.events().each<Event>([&](const Event& event) {
      if (event.entity == watched) {
        events += sign;
      }
    });
  }

  Vec3 position(Entity node) { return scene.hierarchy().world_matrix(node).position(); }

  Physics& physics = add_module<Physics>();
  Entity floor;
  Entity watched;
  std::string events;
};

}  // namespace helio::testing
