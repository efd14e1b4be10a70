// Takes one copy of a scene in the world from one version of the scene to the next.
#pragma once

#include <unordered_map>

#include "helio/scene/scene.hpp"

namespace helio {
namespace detail {

/// Null if there is none.
const Instance* find_component(std::span<const Instance> components, const Type& type);
/// Adds the default one, if it has none.
void give_transform(SceneNode& node);
/// A copy in which cooked references have become the entities in `nodes`.
Instance in_world(const Instance& cooked, std::span<const Entity> nodes);
/// As `Node::tags` has them.
std::string packed_tags(const SceneNode& node);

/// Two versions of a cooked scene, with their nodes paired by uid.
struct SceneEdit {
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  SceneEdit(std::vector<SceneNode> from, std::vector<SceneNode> to);

  std::vector<SceneNode> before;  ///< In both, every node has a `Transform`.
  std::vector<SceneNode> after;
  std::unordered_map<std::string_view, std::size_t> before_by_uid;
  std::vector<std::size_t> was;  ///< For each node of `after`, its place in `before`, or `none`.
  std::vector<bool> removed;     ///< For each node of `before`.
  /// For each node of `after`: whether it is a child that must be put last to be in order.
  std::vector<bool> reordered;
  /// For each node of `after`: whether a cell that is not loaded will make it, so this must not.
  std::vector<bool> absent;
};

/// The valid nodes that one load or spawn made.
struct SceneCopy {
  std::optional<std::int64_t> spawn;  ///< Its number, which is the serial of its root.
  std::int32_t load = 0;              ///< As `Node::load`.
  std::vector<Entity> nodes;
  /// In a streaming scene, the handle of a node that is not in the world, by its uid.
  std::function<Entity(std::string_view uid)> elsewhere;
};

}  // namespace detail

class Scene::Patch {
 public:
  Patch(Scene& scene, const detail::SceneEdit& edit, const detail::SceneCopy& copy);

  void apply();

 private:
  struct Change {
    Entity node;
    const Type* type;
    std::optional<Instance> before;
  };

  /// None if play destroyed the parent. Null for a root of the world.
  [[nodiscard]] std::optional<Entity> parent_for(const SceneNode& node) const;
  [[nodiscard]] std::vector<Entity> targets(std::span<const SceneNode> nodes,
                                            std::vector<Entity> live) const;
  void add_nodes();
  void move_nodes();
  void rename(Entity node, const SceneNode& before, const SceneNode& after);
  void patch_components(Entity node, const SceneNode& before, const SceneNode& after);
  void patch_component(Entity node, const Instance* before, const Instance& after);
  void note_change(Entity node, const Type& type);
  void remove_nodes();
  void tell_modules();

  Scene& scene_;
  World& world_;
  const detail::SceneEdit& edit_;
  const detail::SceneCopy& copy_;
  std::optional<std::int64_t> spawn_;
  Entity root_;  ///< What the spawn returned, which keeps its place and is never removed.
  Entity pool_;
  /// The entity of each node of the two versions. Null where play destroyed it.
  std::vector<Entity> before_;
  std::vector<Entity> after_;
  /// The same, for references: with the nodes that are only streamed out.
  std::vector<Entity> before_targets_;
  std::vector<Entity> after_targets_;
  std::vector<std::vector<Entity>> added_;  ///< Subtree by subtree.
  std::vector<Change> changes_;
};

}  // namespace helio
