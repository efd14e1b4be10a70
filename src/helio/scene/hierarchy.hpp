// The tree of nodes, and each node's world matrix.
//
// The tree is the `Family` component, and local poses are `Transform`. `WorldMatrices` derives the
// rest. Nothing here recurses, so depth is unlimited.
#pragma once

#include "helio/scene/world_matrices.hpp"

namespace helio {

class Hierarchy {
 public:
  Hierarchy(World& world, JobPool& jobs) : world_(world), matrices_(world, jobs) {}

  /// Enters a new entity, which has a `Transform` and a `Family`, as the last child of `parent`, or
  /// as a root if that is null. O(1).
  void insert(Entity node, Entity parent);
  /// Takes out a node that has no children, before it is destroyed. O(1).
  void erase(Entity node);
  /// Keeps the node's world pose, as far as that takes no shear. Refuses a cycle. O(depth +
  /// subtree).
  Status set_parent(Entity node, Entity parent);
  /// Call after the world is restored. O(nodes).
  void rebuild();

  [[nodiscard]] Entity parent(Entity node) const { return family(node).parent; }
  /// Zero for a root. O(1).
  [[nodiscard]] std::uint32_t depth(Entity node) const { return matrices_.depth(node); }
  /// Calls `visit(child)` for each child, in order.
  void each_child(Entity node, auto&& visit) const {
    for (Entity child = family(node).first_child; child; child = family(child).next_sibling) {
      visit(child);
    }
  }
  /// Calls `visit(node)` for `root` and all below it, depth first. It must not change the tree.
  void each_in_subtree(Entity root, auto&& visit) const {
    for (Entity node = root; node; node = next_in_subtree(node, root)) {
      visit(node);
    }
  }

  /// Brings the world matrices up to date. O(changed nodes and their descendants); O(archetypes)
  /// if none changed.
  void update() { matrices_.update(); }
  /// During `update`, `listener` gets the nodes that were recomputed, in batches, and some of them
  /// twice. It makes no structural change.
  void on_moved(WorldMatrices::Listener listener) { matrices_.on_moved(std::move(listener)); }
  [[nodiscard]] WorldMatrices& matrices() { return matrices_; }

  /// As of the last `update`, which is the present between ticks. The identity for null. O(1).
  [[nodiscard]] const Affine& world_matrix(Entity node) const { return matrices_[node]; }
  /// As of now, with the very bits that `update` would give. The identity for null. O(depth).
  [[nodiscard]] Affine current_world_matrix(Entity node) const;

  /// As of now. The rotation comes from the rotations above the node, not from its matrix, so it
  /// holds under a mirror, a stretch or a scale of zero. Any shear is left out. O(depth).
  [[nodiscard]] Pose current_world_pose(Entity node) const;

  // These change the node's `Transform` so that it has this place in the world. Below a scale of
  // zero no position leads there, and it keeps the one it has. O(depth).
  void set_world_position(Entity node, Vec3 position);
  void set_world_rotation(Entity node, Quat rotation);

 private:
  [[nodiscard]] const Family& family(Entity node) const { return *world_.get<Family>(node); }
  [[nodiscard]] Entity next_in_subtree(Entity node, Entity root) const;
  /// Calls `visit(const Transform&)` for the node's root, and so on down to the node.
  void each_from_root(Entity node, auto&& visit) const;
  void link(Entity node, Entity parent);
  void unlink(Entity node);

  World& world_;
  WorldMatrices matrices_;
};

}  // namespace helio
