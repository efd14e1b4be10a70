#include "helio/scene/detail/scene_functions.hpp"

#include <algorithm>
namespace helio::detail {
namespace {

Pose world_pose(Scene& scene, Entity node) {
  return scene.hierarchy().current_world_pose(node);
}

void declare_world(Registry& registry, Scene& scene) {
  registry.function("world", "find", "The first node with this name, or nil.", {"name"},
                    [&scene](const std::string& name) { return scene.find(name); });
  registry.function(
      "world", "tagged", "The nodes with this tag, in the order they were made.", {"tag"},
      [&scene](const std::string& tag) {
        return scene.find_all([&](Entity node, const Node&) { return scene.has_tag(node, tag); });
      });
  registry.function("world", "with", "The nodes with this component, in the order they were made.",
                    {"component"}, [&scene](const std::string& name) -> Result<Scene::Nodes> {
                      const Type* const type =
                          HELIO_TRY(scene.simulation().registry().find_component(name));
                      return scene.find_all([&](Entity node, const Node&) {
                        return scene.world().get(node, *type) != nullptr;
                      });
                    });
  registry.function(
      "world", "spawn",
      "Adds a copy of a scene, and gives its root, or a new node that holds several roots.",
      {"prefab", "options"},
      [&scene](Guid prefab, const SpawnOptions& options) { return scene.spawn(prefab, options); });
}

void declare_scenes(Registry& registry, Scenes& scenes) {
  registry.event<SceneLoaded>("loaded");
  registry.event<SceneLoadFailed>("load_failed");
  registry.function(
      "world", "change", "Loads a scene, which then takes the place of all that is not persistent.",
      {"scene", "options"},
      [&scenes](Guid scene, const LoadOptions& options) { return scenes.change(scene, options); });
  registry.function(
      "world", "add", "Loads a scene beside those that are there, unless it is one of them.",
      {"scene", "options"},
      [&scenes](Guid scene, const LoadOptions& options) { return scenes.add(scene, options); });
  registry.function(
      "world", "preload", "Reads a scene and all that it needs, for a later `change` or `add`.",
      {"scene", "options"},
      [&scenes](Guid scene, const LoadOptions& options) { return scenes.preload(scene, options); });
  registry.function(
      "world", "remove",
      "Unloads a scene at the next tick, or cancels its `change`, `add` or `preload`.", {"scene"},
      [&scenes](Guid scene) { scenes.remove(scene); });
  registry.function("world", "progress",
                    "How much of a scene has been read, from 0 to 1. It never goes back.",
                    {"scene"}, [&scenes](Guid scene) { return scenes.progress(scene); });
  registry.variable("world", "scene", "The scene that the run started with, or last changed to.",
                    [&scenes] { return scenes.current(); });
}

void declare_entity(Registry& registry, Scene& scene) {
  registry.property(
      "Entity", "name", "Its name, which is its uid unless the scene gives another.",
      [&scene](Entity self) { return scene.name_of(self); },
      [&scene](Entity self, const std::string& name) { scene.rename(self, name); });
  registry.property("Entity", "uid", "Its path of uids through prefabs, such as `lamp/bulb`.",
                    [&scene](Entity self) { return scene.uid_of(self); });
  registry.property(
      "Entity", "parent",
      "The node above it, or nil. Setting it keeps the pose in the world; below a scale of "
      "zero nothing can, and the `Transform` stays as it is.",
      [&scene](Entity self) { return scene.hierarchy().parent(self); },
      [&scene](Entity self, std::optional<Entity> parent) -> Status {
        if (parent.value_or(Entity()) && !scene.valid(*parent)) {
          return fail("the parent is destroyed");
        }
        return scene.set_parent(self, parent.value_or(Entity()));
      });
  registry.property(
      "Entity", "active",
      "Its own switch. Off, it and all below it are not drawn, heard, collided with or updated.",
      [&scene](Entity self) { return scene.world().get<Node>(self)->switched_on; },
      [&scene](Entity self, bool on) { scene.set_active(self, on); });
  registry.property(
      "Entity", "persistent", "Whether it, and all below it, outlive their scene.",
      [&scene](Entity self) { return scene.world().get<Node>(self)->persistent; },
      [&scene](Entity self, bool on) { scene.world().edit<Node>(self)->persistent = on; });
  registry.property("Entity", "active_in_world", "Whether it and all above it are `active`.",
                    [&scene](Entity self) { return scene.active(self); });
  registry.property("Entity", "children", "The nodes directly below it, in order.",
                    [&scene](Entity self) { return scene.children_of(self); });
  registry.method(
      "Entity", "find", "The node at a path of names below it, such as `Arm/Muzzle`, or nil.",
      {"path"},
      [&scene](Entity self, const std::string& path) { return scene.find_below(self, path); });
  registry.method(
      "Entity", "has_tag", "Whether it has this tag.", {"tag"},
      [&scene](Entity self, const std::string& tag) { return scene.has_tag(self, tag); });
  registry.method("Entity", "destroy",
                  "It and all below it are gone at once, and freed at the end of the tick.", {},
                  [&scene](Entity self) { scene.destroy(self); });
}

void declare_transform(Registry& registry, Scene& scene) {
  registry.property(
      "Transform", "world_position", "Where the node is in the world.",
      [&scene](Entity self) { return scene.hierarchy().current_world_matrix(self).position(); },
      [&scene](Entity self, Vec3 position) {
        scene.hierarchy().set_world_position(self, position);
      });
  registry.property(
      "Transform", "world_rotation", "How the node is turned in the world.",
      [&scene](Entity self) { return world_pose(scene, self).rotation; },
      [&scene](Entity self, Quat rotation) {
        scene.hierarchy().set_world_rotation(self, rotation);
      });
  registry.property(
      "Transform", "forward", "The node's -Z in the world, of length 1.",
      [&scene](Entity self) { return world_pose(scene, self).rotation * Vec3(0, 0, -1); });
  registry.property(
      "Transform", "right", "The node's X in the world, of length 1.",
      [&scene](Entity self) { return world_pose(scene, self).rotation * Vec3(1, 0, 0); });
  registry.property(
      "Transform", "up", "The node's Y in the world, of length 1.",
      [&scene](Entity self) { return world_pose(scene, self).rotation * Vec3(0, 1, 0); });
  registry.method("Transform", "look_at", "Turns the node to face a point in the world.",
                  {"point", "up"}, [&scene](Entity self, Vec3 point, std::optional<Vec3> up) {
                    const Vec3 forward = point - world_pose(scene, self).position;
                    scene.hierarchy().set_world_rotation(
                        self, look_rotation(forward, up.value_or(Vec3(0, 1, 0))));
                  });
  registry.method("Transform", "teleport",
                  "Puts the node at a point in the world, without drawing it on the way.",
                  {"position", "rotation"},
                  [&scene](Entity self, Vec3 position, std::optional<Quat> rotation) {
                    if (rotation) {
                      scene.hierarchy().set_world_rotation(self, *rotation);
                    }
                    scene.teleport(self, position);
                  });
  registry.method("Transform", "translate", "Adds to `position`, and allocates nothing.",
                  {"x", "y", "z"}, [&scene](Entity self, float x, float y, float z) -> Status {
                    if (Vec3(x, y, z) == Vec3(0)) {
                      return {};
                    }
                    Vec3& position = scene.world().edit<Transform>(self)->position;
                    const Vec3 moved = position + Vec3(x, y, z);
                    if (std::isinf(moved.x) || std::isinf(moved.y) || std::isinf(moved.z)) {
                      return fail("the position would be infinite");
                    }
                    position = moved;
                    return {};
                  });
}

}  // namespace

void declare_scene_functions(Registry& registry, Scene& scene) {
  declare_world(registry, scene);
  declare_scenes(registry, scene.scenes());
  declare_entity(registry, scene);
  declare_transform(registry, scene);
}

}  // namespace helio::detail
