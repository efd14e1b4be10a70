#pragma once

#include "helio/asset/table_data.hpp"
#include "helio/core/json.hpp"
#include "helio/physics/physics.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {

inline constexpr float gravity = 9.81F;
inline const Collider ball{.shape = ColliderShape::Sphere};
inline const RigidBody floating{.gravity_scale = 0, .angular_damping = 0};

/// Has a floor whose top is at Y = 0, and writes down the events that `watched` gets.
struct PhysicsWorld : TestWorld {
  explicit PhysicsWorld(unsigned threads = 1) : TestWorld(threads) {
    simulation.schedule().add({.name = "test.events",
                               .phase = Phase::PostUpdate,
                               .after = {scene_system::moved},
                               .before = {scene_system::reacted},
                               .run = [this] {
                                 note<TriggerExit>('-', events);
                                 note<TriggerEnter>('+', events);
                                 note<ContactExit>(')', contacts);
                                 note<ContactEnter>('(', contacts);
                                 note<JointBreak>('x', events);
                                 simulation.events().each<ContactEnter>([&](const auto& event) {
                                   last_enter = event.entity == watched ? event : last_enter;
                                 });
                                 simulation.events().each<ContactStay>([&](const auto& event) {
                                   stays += event.entity == watched ? 1 : 0;
                                 });
                               }});
    simulation.schedule().add({.name = "test.update", .run = [this] { on_update(); }});
    start();
    floor = add_node("floor", {0, -0.5F, 0}, Collider{.size = {200, 1, 200}});
  }

  template <class Event>
  void note(char sign, std::string& signs) {
    simulation.events().each<Event>([&](const Event& event) {
      if (event.entity == watched) {
        signs += sign;
      }
    });
  }

  /// A node below `parent`, with these components.
  template <class... Components>
  Entity add_child(Entity parent, const Pose& pose, Components... components) {
    const Entity node = scene.create_node("child", parent, pose);
    (world().add(node, std::move(components)), ...);
    return node;
  }
  Guid add_table(std::string_view path, std::string_view json) {
    return add_asset(path, asset_type::table, encode_table(must(parse_json(json, path))));
  }

  RigidBody& body(Entity node) { return *world().edit<RigidBody>(node); }
  Quat rotation(Entity node) { return scene.hierarchy().current_world_pose(node).rotation; }
  Vec3 position(Entity node) { return scene.hierarchy().world_matrix(node).position(); }

  Physics& physics = add_module<Physics>();
  std::function<void()> on_update = [] {};  ///< Stands for scripts.
  Entity floor;
  Entity watched;
  std::string events;
  std::string contacts;
  ContactEnter last_enter;
  int stays = 0;
};

}  // namespace helio::testing
