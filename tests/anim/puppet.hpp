// A project with a small rigged model, and a world that plays it.
//
// assets/puppet.glb has the joints hips (1 m up), upper, lower and hand (each of those two 1 m
// above the last), and tail, which is below hips. Its mesh is a strip from upper to hand that faces
// +Z, with the morph target Wide. Its clips are a second long, but for Rise:
//
//   Slide  tail goes from 0 to X = 1      Walk   hips go 2 m along -Z
//   Rise   in 2 s, to Y = 2               Curve  hips go to (-1, 1, -1), and turn a quarter left
//   Back   tail stands at Z = 4           Nod    upper turns a quarter about X
//   Far    upper goes 100 m along -X      Puff   Wide goes from 0 to 1
#pragma once

#include "helio/anim/animation.hpp"
#include "helio/render/renderer.hpp"
#include "tests/cook/support/test_project.hpp"
#include "tests/support/test_world.hpp"

namespace helio::testing {

/// `lower_length` is from upper to lower. With `spare_joint`, the file has one more, before the
/// rest.
std::string puppet_file(float lower_length = 1, bool spare_joint = false);
std::string machine_file(std::string_view members);
std::string clip_file(std::string_view members);

struct PuppetProject : TestProject {
  PuppetProject();
};

struct PuppetWorld : TestWorld {
  /// It cooks the project. With `drawn` it has a renderer, a camera and a white sky.
  explicit PuppetWorld(PuppetProject& project, unsigned threads = 1, bool drawn = false);
  ~PuppetWorld();

  [[nodiscard]] Guid asset(std::string_view path) const;
  Entity add_puppet(Animator animator, Vec3 position = {},
                    std::string_view model = "assets/puppet.glb");
  /// With assets/m.animator.
  Entity add_machine(Vec3 position = {});
  Vec3 joint(Entity node, std::string_view name) {
    return must(animation.joint(node, name)).position;
  }
  /// From hips at rest.
  Vec3 tail(Entity node) { return joint(node, "tail") - Vec3(0, 1, 0); }
  Vec3 position(Entity node) { return scene.hierarchy().world_matrix(node).position(); }
  /// Runs these ticks, and shows the last exactly.
  void show_after(int ticks);

  Animation& animation = add_module<Animation>();
  Renderer* renderer = nullptr;
  Entity camera;
  std::string events;  ///< Each with a space after it. An end is `/state`.
  std::size_t expected_faults = 0;
  std::array<Subscription, 2> subscriptions;
};

}  // namespace helio::testing
