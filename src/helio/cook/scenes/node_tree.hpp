// Nodes that are added in any order, and leave in the order that a cooked scene has.
#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "helio/core/graph.hpp"
#include "helio/scene/scene_data.hpp"

namespace helio::cooking {

/// Until `depth_first`, a cooked reference holds a node's place in the order added.
class NodeTree {
 public:
  /// Its error is the node that has the uid already.
  using Added = std::expected<void, Entity>;

  /// No more than `capacity` nodes may be added.
  explicit NodeTree(std::size_t capacity);

  /// Siblings are sorted by `order`, then as they were added.
  Added add(SceneNode node, double order);
  /// Adds a cooked scene's nodes below `holder`, with its uid before theirs. They go before any
  /// other siblings that they get.
  Added add_prefab(std::vector<SceneNode> prefab, Entity holder);

  /// The node `prefix + uid`. The error suggests a spelling.
  [[nodiscard]] Result<Entity> find(std::string_view uid, std::string_view prefix = {}) const;
  /// Its uid must not be changed.
  [[nodiscard]] SceneNode& operator[](Entity node) { return nodes_[node.index]; }
  [[nodiscard]] std::size_t size() const { return nodes_.size(); }

  /// Takes the nodes out; unless some are their own ancestors, each being the child of the next.
  std::expected<std::vector<SceneNode>, Cycle> depth_first();

 private:
  [[nodiscard]] std::vector<std::uint32_t> visit_from_roots() const;
  [[nodiscard]] Cycle cycle_above(std::size_t node) const;

  std::vector<SceneNode> nodes_;
  std::vector<double> orders_;
  std::unordered_map<std::string_view, Entity> by_uid_;  ///< The keys point into `nodes_`.
};

}  // namespace helio::cooking
