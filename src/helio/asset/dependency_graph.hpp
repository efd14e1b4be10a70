// Which assets need which, both ways. Nodes are numbers, and wherever an answer has a choice the
// lowest goes first; so number them by path, and it is the same on every machine.
//
// Assets may need each other in a ring, as a prefab does the script that spawns it.
#pragma once

#include <span>
#include <vector>

#include "helio/core/graph.hpp"

namespace helio {

class DependencyGraph {
 public:
  using Nodes = std::vector<std::size_t>;

  DependencyGraph() = default;
  /// `needs` has, for each node, those that it needs. Repeats and the node itself are dropped.
  explicit DependencyGraph(std::vector<Nodes> needs);

  // Sorted. O(1).
  [[nodiscard]] const Nodes& needs(std::size_t node) const { return needs_[node]; }
  [[nodiscard]] const Nodes& users(std::size_t node) const { return users_[node]; }

  // The rest are O((nodes + edges) · log nodes).
  /// However indirectly, and without `nodes` themselves. Sorted.
  [[nodiscard]] Nodes all_needs(std::span<const std::size_t> nodes) const;
  [[nodiscard]] Nodes all_users(std::span<const std::size_t> nodes) const;
  /// A shortest chain of needs from one of `roots` to `node`, with both ends. Empty if none.
  [[nodiscard]] Nodes chain(std::span<const std::size_t> roots, std::size_t node) const;
  /// Each node after all that it needs. Those that need each other stand together.
  [[nodiscard]] Nodes order() const;
  /// One for each group of nodes that need each other: a shortest through its lowest node.
  [[nodiscard]] std::vector<Cycle> cycles() const;

 private:
  /// For each node, the lowest of those that it needs and is needed by, itself included.
  [[nodiscard]] Nodes groups() const;

  std::vector<Nodes> needs_;
  std::vector<Nodes> users_;
};

}  // namespace helio
