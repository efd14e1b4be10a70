// Takes a subtree out of the world with all its state, and puts it back under the same handles.
#pragma once

#include "helio/scene/scene.hpp"

namespace helio::detail {

/// `Node`, `Family` and `Inactive`, which follow from the rest or are written by themselves.
bool is_structure(const Type& type);

/// A node, apart from the world.
struct NodeCopy {
  Entity handle;
  Entity parent;
  std::string uid;
  std::string name;
  std::string tags;
  Node identity;
  std::vector<Instance> components;
};

class Sleeper {
 public:
  /// Changes with anything that `Sleeper` would keep of the subtree.
  static std::uint64_t digest(Scene& scene, Entity root, ByteWriter& scratch);

  /// Appends the nodes of a subtree that is in the world, depth first.
  static void copy_out(Scene& scene, Entity root, std::vector<NodeCopy>& copies);

  Sleeper() = default;
  /// The modules hear of it first, and their scripts may destroy some or all of it. No script may
  /// be running.
  Sleeper(Scene& scene, Entity root);

  /// Parents first. Empty if nothing was left to sleep.
  [[nodiscard]] std::span<const Entity> nodes() const { return nodes_; }
  /// Appends them to `woken`, as `arriving`. If play has destroyed the root's parent, it is
  /// forgotten.
  void wake(Scene& scene, std::vector<Entity>& woken) const;
  /// Ends it for good.
  void forget(Scene& scene) const;
  /// Appends its nodes, and sleeps on.
  void copy_out(Scene& scene, std::vector<NodeCopy>& copies) const;

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  static void write_subtree(Scene& scene, Entity root, ByteWriter& out);

  std::vector<Entity> nodes_;
  Bytes state_;
};

}  // namespace helio::detail
