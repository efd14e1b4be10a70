// A dynamic bounding volume hierarchy: a binary tree of boxes, for finding things by place.
//
//   bvh.set(7, box);
//   bvh.each_touching(Sphere{center, 5}, [](Bvh::Id id) { … });
//
// The tree holds each box with a margin, so one that moves a little costs nothing. Queries go by
// the exact boxes, so what they find does not depend on the tree's history; only the order in which
// `each_touching` finds it does. They allocate nothing, and any number may run at once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "helio/scene/volumes.hpp"

namespace helio {

class Bvh {
 public:
  /// The caller's own number for a box. Memory goes by the highest, so keep them dense.
  using Id = std::uint32_t;

  /// A box must be finite and not empty, and may have no size.
  struct Item {
    Id id;
    Box box;
  };

  struct Hit {
    double distance;
    std::int64_t rank;  ///< Of two that are as far, the lower comes first.
    Id id;

    auto operator<=>(const Hit&) const = default;
  };

  /// Replaces everything. The ids must differ. O(items · log items), and quicker than `set`.
  void build(std::span<const Item> items);
  /// Adds or moves a box. O(log size); O(1) while it stays within its margin.
  void set(Id id, const Box& box);
  /// O(log size). Does nothing if it is not there.
  void remove(Id id);

  [[nodiscard]] bool contains(Id id) const {
    return id < entries_.size() && entries_[id].leaf != none;
  }
  [[nodiscard]] const Box& box_of(Id id) const { return entries_[id].box; }
  [[nodiscard]] std::size_t size() const { return (cells_.size() - free_.size() + 1) / 2; }
  /// The most steps from the root to a leaf.
  [[nodiscard]] int height() const { return root_ != none ? cells_[root_].height : 0; }

  /// Calls `visit(id)` for each box that touches a `Box`, a `Sphere` or a `Frustum`.
  void each_touching(const auto& volume, auto&& visit) const {
    const double anywhere = 0;
    search([&](const Box& box) { return touches(volume, box) ? 0 : out_of_reach; }, anywhere,
           [&](Id id, double /*distance*/) { visit(id); });
  }

  // These leave in `hits` the first `count` boxes, nearest first. `rank(id)` returns a
  // `std::optional<std::int64_t>`: nothing passes a box over, and a number settles ties.
  void along(const Ray& ray, std::size_t count, auto&& rank, std::vector<Hit>& hits) const {
    gather([&](const Box& box) { return ray.distance_to(box); }, out_of_reach, count, rank, hits);
  }
  void nearest(Vec3 point, double max_distance, std::size_t count, auto&& rank,
               std::vector<Hit>& hits) const {
    gather([&](const Box& box) { return distance_to(box, point); }, max_distance, count, rank,
           hits);
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index none = ~Index{0};

  struct Cell {
    Box box;  ///< Of a leaf, with the margin.
    Index parent = none;
    std::array<Index, 2> children{};  ///< The first of a leaf's is its id.
    int height = 0;                   ///< Zero for a leaf.
  };

  struct Entry {
    Box box;
    Index leaf = none;
  };

  struct Seed;

  /// Calls `visit(id, distance)` for each box that `measure` puts within `limit`, which `visit` may
  /// lower. The nearer branch goes first, so that it is lowered early.
  void search(auto&& measure, const double& limit, auto&& visit) const {
    struct Branch {
      double distance;
      Index cell;
    };
    // Room for a tree three times as high as a balanced one of 2³² boxes.
    alignas(Branch) std::array<std::byte, 96 * sizeof(Branch)> room;
    std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
    std::pmr::vector<Branch> waiting(&memory);
    waiting.reserve(height() + 1);
    const auto branch_to = [&](Index index) {
      const Cell& cell = cells_[index];
      return Branch{measure(cell.height == 0 ? box_of(cell.children[0]) : cell.box), index};
    };
    if (root_ != none) {
      waiting.push_back(branch_to(root_));
    }
    while (!waiting.empty()) {
      const auto [distance, index] = waiting.back();
      waiting.pop_back();
      if (distance == out_of_reach || distance > limit) {
        continue;
      }
      const Cell& cell = cells_[index];
      if (cell.height == 0) {
        visit(cell.children[0], distance);
        continue;
      }
      const Branch one = branch_to(cell.children[0]);
      const Branch other = branch_to(cell.children[1]);
      waiting.push_back(one.distance <= other.distance ? other : one);
      waiting.push_back(one.distance <= other.distance ? one : other);
    }
  }

  void gather(auto&& measure, double limit, std::size_t count, auto& rank,
              std::vector<Hit>& hits) const {
    hits.clear();  // A heap until the end, with the furthest on top.
    if (count == 0) {
      return;
    }
    search(measure, limit, [&](Id id, double distance) {
      const std::optional<std::int64_t> its_rank = rank(id);
      if (!its_rank) {
        return;
      }
      hits.emplace_back(distance, *its_rank, id);
      std::ranges::push_heap(hits);
      if (hits.size() > count) {
        std::ranges::pop_heap(hits);
        hits.pop_back();
      }
      limit = hits.size() == count ? hits.front().distance : limit;
    });
    std::ranges::sort_heap(hits);
  }

  Index add_cell(const Cell& cell);
  Index add_leaf(Id id, const Box& box);
  Index add_branch(Index one, Index other);
  Index build_branch(std::span<Seed> seeds, std::span<const Item> items);
  void attach(Index leaf);
  void detach(Index leaf);
  [[nodiscard]] Index best_sibling(const Box& box) const;
  /// Puts `successor` where `old` is below `parent`, or at the root.
  void replace_child(Index parent, Index old, Index successor);
  void refit(Index branch);
  void refit_upwards(Index branch);
  void rotate(Index branch);

  std::vector<Cell> cells_;
  std::vector<Index> free_;
  std::vector<Entry> entries_;  ///< By id.
  Index root_ = none;
};

}  // namespace helio
