#include "helio/asset/dependency_graph.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace helio {
namespace {

using Nodes = DependencyGraph::Nodes;
/// For each node that was reached, the one that it was reached from; for a start, itself.
using Reached = std::map<std::size_t, std::size_t>;

/// Breadth first, through the nodes that `may_enter` accepts.
Reached search(std::span<const Nodes> edges, std::span<const std::size_t> starts,
               const std::function<bool(std::size_t)>& may_enter = {}) {
  Reached from;
  Nodes queue(starts.begin(), starts.end());
  for (const std::size_t start : starts) {
    from.emplace(start, start);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::size_t node : edges[queue[next]]) {
      if ((!may_enter || may_enter(node)) && from.try_emplace(node, queue[next]).second) {
        queue.push_back(node);
      }
    }
  }
  return from;
}

Nodes beyond_starts(const Reached& reached) {
  Nodes nodes;
  for (const auto& [node, from] : reached) {
    if (node != from) {
      nodes.push_back(node);
    }
  }
  return nodes;
}

Nodes way_to(const Reached& reached, std::size_t node) {
  Nodes way;
  for (auto step = reached.find(node); step != reached.end(); step = reached.find(step->second)) {
    way.push_back(step->first);
    if (step->first == step->second) {
      break;
    }
  }
  std::ranges::reverse(way);
  return way;
}

/// The order in which a depth-first search leaves the nodes.
Nodes finishing_order(std::span<const Nodes> edges) {
  Nodes finished;
  std::vector<bool> seen(edges.size());
  std::vector<std::pair<std::size_t, std::size_t>> stack;
  const auto enter = [&](std::size_t node) {
    if (!seen[node]) {
      seen[node] = true;
      stack.emplace_back(node, 0);
    }
  };
  for (std::size_t root = 0; root < edges.size(); ++root) {
    enter(root);
    while (!stack.empty()) {
      if (auto& [node, next] = stack.back(); next < edges[node].size()) {
        enter(edges[node][next++]);
      } else {
        finished.push_back(node);
        stack.pop_back();
      }
    }
  }
  return finished;
}

}  // namespace

DependencyGraph::DependencyGraph(std::vector<Nodes> needs)
    : needs_(std::move(needs)), users_(needs_.size()) {
  for (std::size_t node = 0; node < needs_.size(); ++node) {
    Nodes& its = needs_[node];
    std::ranges::sort(its);
    its.erase(std::ranges::unique(its).begin(), its.end());
    std::erase(its, node);
    for (const std::size_t need : its) {
      users_[need].push_back(node);
    }
  }
}

Nodes DependencyGraph::all_needs(std::span<const std::size_t> nodes) const {
  return beyond_starts(search(needs_, nodes));
}

Nodes DependencyGraph::all_users(std::span<const std::size_t> nodes) const {
  return beyond_starts(search(users_, nodes));
}

Nodes DependencyGraph::chain(std::span<const std::size_t> roots, std::size_t node) const {
  return way_to(search(needs_, roots), node);
}

/// Kosaraju's algorithm.
Nodes DependencyGraph::groups() const {
  const std::size_t none = needs_.size();
  Nodes group(needs_.size(), none);
  const auto is_free = [&](std::size_t node) { return group[node] == none; };
  for (const std::size_t start : finishing_order(needs_) | std::views::reverse) {
    if (is_free(start)) {
      const Reached members = search(users_, std::span(&start, 1), is_free);
      for (const auto& [member, from] : members) {
        group[member] = members.begin()->first;
      }
    }
  }
  return group;
}

Nodes DependencyGraph::order() const {
  const Nodes group = groups();
  std::vector<Nodes> members(group.size());
  std::vector<Edge> edges;
  for (std::size_t node = 0; node < group.size(); ++node) {
    members[group[node]].push_back(node);
    for (const std::size_t need : needs_[node]) {
      if (group[need] != group[node]) {
        edges.push_back({group[need], group[node]});
      }
    }
  }
  Nodes nodes;
  for (const std::size_t lowest : topological_order(group.size(), edges).value_or(Nodes())) {
    nodes.append_range(members[lowest]);
  }
  return nodes;
}

std::vector<Cycle> DependencyGraph::cycles() const {
  const Nodes group = groups();
  std::vector<Cycle> found;
  for (std::size_t lowest = 0; lowest < group.size(); ++lowest) {
    const auto is_member = [&](std::size_t node) { return group[node] == lowest; };
    const Nodes firsts(std::from_range, needs_[lowest] | std::views::filter(is_member));
    if (is_member(lowest) && !firsts.empty()) {
      Nodes ring = way_to(search(needs_, firsts, is_member), lowest);
      std::ranges::rotate(ring, ring.end() - 1);
      found.push_back({std::move(ring)});
    }
  }
  return found;
}

}  // namespace helio
