#pragma once

#include "helio/audio/components.hpp"
#include "helio/input/camera_rig.hpp"
#include "helio/physics/components.hpp"
#include "helio/scene/spatial.hpp"
#include "helio/scene/visuals.hpp"
#include "tests/cook/support/test_models.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {

/// A node at a place on the ground. `more` are components and `keys` are its own, each after a
/// comma.
inline std::string node_at(std::string_view uid, double x, double z,
                           std::string_view more = R"(, "Shape": {})", std::string_view keys = {}) {
  return text(R"({{"uid": "{}"{}, "components": {{"Transform": {{"position": [{}, 0, {}]}}{}}}}})",
              uid, keys, x, z, more);
}

/// With `square.gltf`, `idle.lua`, and all the components that cutting looks at.
struct StreamingProject : TestProject {
  static constexpr std::string_view world = "assets/world.scene";

  StreamingProject() {
    registry.component<AudioSource>();
    registry.component<Bounds>();
    registry.component<Camera>();
    registry.component<CameraRig>();
    registry.component<Character>();
    registry.component<Collider>();
    registry.component<Observer>();
    registry.component<RigidBody>();
    registry.component<Sky>();
    write("assets/square.bin", square_buffer());
    write("assets/square.gltf", square_gltf());
    write("assets/idle.lua", "return {}");
  }

  static std::string world_file(const Paths& nodes, std::string_view cells = R"({"size": 10})") {
    const std::vector<std::string_view> views(nodes.begin(), nodes.end());
    return replaced(scene_file(join(views, ",\n")), R"("nodes")",
                    text(R"("streaming": true, "cells": {}, "nodes")", cells));
  }

  void cook_world(const Paths& nodes, std::string_view cells = R"({"size": 10})") {
    write(world, world_file(nodes, cells));
    must_cook();
  }

  void edit(std::string_view path, std::string_view from, std::string_view to) const {
    write(path, replaced(read(path), from, to));
  }

  static std::string part(std::string_view name) { return text("{}#{}", world, name); }
  [[nodiscard]] CookedScene opened() const {
    return must(CookedScene::open(cooked(world), registry));
  }

  /// Without the external ones.
  [[nodiscard]] Paths uids_in(std::string_view path) const {
    Paths uids;
    for (const SceneNode& node : scene(path)) {
      if (!node.roles.external) {
        uids.push_back(node.uid);
      }
    }
    return uids;
  }

  /// Sorted paths, each with its form if that is a collider's.
  [[nodiscard]] Paths needs_of(std::string_view path) const {
    const AssetRecord& asset = record(path);
    Paths needs;
    for (const Need& need : asset.facts.needs.value_or(std::vector<Need>())) {
      needs.push_back(store->path_of(need.asset) + (need.form == Form::MeshShape     ? " as mesh"
                                                    : need.form == Form::ConvexShape ? " as hull"
                                                                                     : ""));
    }
    if (!asset.facts.needs) {
      for (const Guid dependency : asset.dependencies) {
        needs.push_back(store->path_of(dependency));
      }
    }
    std::ranges::sort(needs);
    return needs;
  }

  [[nodiscard]] bool depends(std::string_view user, std::string_view used) const {
    return std::ranges::contains(record(user).dependencies, record(used).guid);
  }
};

}  // namespace helio::testing
