#include "helio/cook/scenes/node_tree.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <ranges>

#include "helio/cook/scenes/node_access.hpp"

namespace helio::cooking {

NodeTree::NodeTree(std::size_t capacity) {
  nodes_.reserve(capacity);
  orders_.reserve(capacity);
  by_uid_.reserve(capacity);
}

NodeTree::Added NodeTree::add(SceneNode node, double order) {
  HELIO_ASSERT(nodes_.size() < nodes_.capacity(), "a scene has more nodes than were counted");
  const Entity added = cooked_reference(nodes_.size());
  orders_.push_back(order);
  const auto [entry, fresh] = by_uid_.try_emplace(nodes_.emplace_back(std::move(node)).uid, added);
  return fresh ? Added() : std::unexpected(entry->second);
}

NodeTree::Added NodeTree::add_prefab(std::vector<SceneNode> prefab, Entity holder) {
  const std::size_t first = nodes_.size();
  const std::string prefix = (*this)[holder].uid + "/";
  for (SceneNode& node : prefab) {
    renumber(node, [&](std::size_t index) { return first + index; });
    node.parent = node.parent ? node.parent : holder;
    node.uid.insert(0, prefix);
    if (const Added added = add(std::move(node), -std::numeric_limits<double>::infinity());
        !added) {
      return added;
    }
  }
  return {};
}

Result<Entity> NodeTree::find(std::string_view uid, std::string_view prefix) const {
  if (const auto found = by_uid_.find(std::string(prefix).append(uid)); found != by_uid_.end()) {
    return found->second;
  }
  std::vector<std::string_view> uids;
  for (const SceneNode& node : nodes_) {
    if (node.uid.starts_with(prefix)) {
      uids.push_back(std::string_view(node.uid).substr(prefix.size()));
    }
  }
  return fail("no node has the uid \"{}\"{}", uid, suggest(uid, uids));
}

std::vector<std::uint32_t> NodeTree::visit_from_roots() const {
  std::vector<std::uint32_t> sorted(nodes_.size());
  std::ranges::iota(sorted, 0U);
  std::ranges::stable_sort(sorted, {}, [&](std::uint32_t index) { return orders_[index]; });

  const auto none = static_cast<std::uint32_t>(nodes_.size());
  std::vector<std::uint32_t> first_child(nodes_.size() + 1, none);  // The last is the first root.
  std::vector<std::uint32_t> next_sibling(nodes_.size());
  for (const std::uint32_t index : std::views::reverse(sorted)) {
    const Entity parent = nodes_[index].parent;
    next_sibling[index] = std::exchange(first_child[parent ? parent.index : none], index);
  }

  std::vector<std::uint32_t> visited;
  std::vector<std::uint32_t> waiting = {first_child[none]};
  while (!waiting.empty()) {
    const std::uint32_t index = waiting.back();
    waiting.pop_back();
    if (index != none) {
      visited.push_back(index);
      waiting.insert(waiting.end(), {next_sibling[index], first_child[index]});
    }
  }
  return visited;
}

Cycle NodeTree::cycle_above(std::size_t node) const {
  for (std::size_t step = 0; step < nodes_.size(); ++step) {
    node = nodes_[node].parent.index;
  }
  Cycle cycle{{node}};
  while ((node = nodes_[node].parent.index) != cycle.nodes.front()) {
    cycle.nodes.push_back(node);
  }
  std::ranges::rotate(cycle.nodes, std::ranges::min_element(cycle.nodes));
  return cycle;
}

std::expected<std::vector<SceneNode>, Cycle> NodeTree::depth_first() {
  const std::vector<std::uint32_t> visited = visit_from_roots();
  const std::size_t unreached = nodes_.size();
  std::vector<std::size_t> places(nodes_.size(), unreached);
  for (std::size_t place = 0; place < visited.size(); ++place) {
    places[visited[place]] = place;
  }
  if (visited.size() != nodes_.size()) {
    return std::unexpected(cycle_above(std::ranges::find(places, unreached) - places.begin()));
  }
  by_uid_.clear();
  std::vector<SceneNode> sorted;
  sorted.reserve(nodes_.size());
  for (const std::uint32_t index : visited) {
    renumber(sorted.emplace_back(std::move(nodes_[index])),
             [&](std::size_t old) { return places[old]; });
  }
  return sorted;
}

}  // namespace helio::cooking
