// The chance that a query enters a box goes with its surface area, so inserting and rotating both
// try to keep the sum of the branches' areas low.
#include "helio/scene/bvh.hpp"

#include <cstdlib>
#include <utility>

namespace helio {
namespace {

/// In metres. At a walk, a box leaves it about every eighth tick.
constexpr float leaf_margin = 0.2F;

/// How much the heights of two siblings may differ for the sake of a smaller area. Area alone would
/// let boxes that are equal, or each inside the last, grow into a list.
constexpr int most_lean = 4;

/// Half of the surface.
double area_of(const Box& box) {
  const glm::dvec3 size = glm::dvec3(box.max) - glm::dvec3(box.min);
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

Box widened(const Box& box, float margin) {
  return {box.min - margin, box.max + margin};
}

bool holds(const Box& outer, const Box& inner) {
  return glm::min(outer.min, inner.min) == outer.min && glm::max(outer.max, inner.max) == outer.max;
}

}  // namespace

struct Bvh::Seed {
  Vec3 center;
  std::uint32_t item;
};

void Bvh::build(std::span<const Item> items) {
  cells_.clear();
  free_.clear();
  entries_.clear();
  cells_.reserve(2 * items.size());
  std::vector<Seed> seeds(items.size());
  for (std::uint32_t i = 0; i < seeds.size(); ++i) {
    seeds[i] = {items[i].box.min * 0.5F + items[i].box.max * 0.5F, i};
  }
  root_ = seeds.empty() ? none : build_branch(seeds, items);
}

// Each call halves the seeds, so they nest at most 32 deep.
Bvh::Index Bvh::build_branch(std::span<Seed> seeds, std::span<const Item> items) {
  if (seeds.size() == 1) {
    return add_leaf(items[seeds[0].item].id, items[seeds[0].item].box);
  }
  Box centers;
  for (const Seed& seed : seeds) {
    centers.include(seed.center);
  }
  const Vec3 spread = centers.size();
  const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
  const std::size_t half = seeds.size() / 2;
  std::ranges::nth_element(seeds, seeds.subspan(half).begin(), {},
                           [axis](const Seed& seed) { return seed.center[axis]; });
  const Index first = build_branch(seeds.first(half), items);
  return add_branch(first, build_branch(seeds.subspan(half), items));
}

void Bvh::set(Id id, const Box& box) {
  if (contains(id)) {
    const Box& room = cells_[entries_[id].leaf].box;
    // One that has shrunk gives up the room that it no longer needs.
    if (holds(room, box) && holds(widened(box, 4 * leaf_margin), room)) {
      entries_[id].box = box;
      return;
    }
    remove(id);
  }
  attach(add_leaf(id, box));
}

void Bvh::remove(Id id) {
  if (contains(id)) {
    const Index leaf = std::exchange(entries_[id].leaf, none);
    detach(leaf);
    free_.push_back(leaf);
  }
}

Bvh::Index Bvh::add_cell(const Cell& cell) {
  if (free_.empty()) {
    cells_.push_back(cell);
    return static_cast<Index>(cells_.size() - 1);
  }
  const Index reused = free_.back();
  free_.pop_back();
  cells_[reused] = cell;
  return reused;
}

Bvh::Index Bvh::add_leaf(Id id, const Box& box) {
  if (id >= entries_.size()) {
    entries_.resize(std::size_t{id} + 1);
  }
  entries_[id] = {box, add_cell({.box = widened(box, leaf_margin), .children = {id}})};
  return entries_[id].leaf;
}

Bvh::Index Bvh::add_branch(Index one, Index other) {
  const Index branch = add_cell({.children = {one, other}});
  cells_[one].parent = branch;
  cells_[other].parent = branch;
  refit(branch);
  return branch;
}

void Bvh::attach(Index leaf) {
  if (root_ == none) {
    root_ = leaf;
    return;
  }
  const Index sibling = best_sibling(cells_[leaf].box);
  const Index above = cells_[sibling].parent;
  const Index branch = add_branch(sibling, leaf);
  replace_child(above, sibling, branch);
  refit_upwards(branch);
}

void Bvh::detach(Index leaf) {
  const Index branch = cells_[leaf].parent;
  if (branch == none) {
    root_ = none;
    return;
  }
  const auto [one, other] = cells_[branch].children;
  const Index above = cells_[branch].parent;
  replace_child(above, branch, one == leaf ? other : one);
  free_.push_back(branch);
  refit_upwards(above);
}

Bvh::Index Bvh::best_sibling(const Box& box) const {
  // The least area that going to a child can add. Of equals, the lower child is taken.
  const auto cost_of = [&](Index child) {
    const Cell& cell = cells_[child];
    const double grown = area_of(enclosing(cell.box, box));
    return std::pair(cell.height == 0 ? grown : grown - area_of(cell.box) + area_of(box),
                     cell.height);
  };
  Index at = root_;
  while (cells_[at].height != 0) {
    const auto [one, other] = cells_[at].children;
    const auto one_cost = cost_of(one);
    const auto other_cost = cost_of(other);
    // Either way there is a box around this cell and the new one. To stop also keeps this cell's.
    if (cells_[at].height <= most_lean &&
        area_of(cells_[at].box) < std::min(one_cost, other_cost).first) {
      break;
    }
    at = one_cost <= other_cost ? one : other;
  }
  return at;
}

void Bvh::replace_child(Index parent, Index old, Index successor) {
  cells_[successor].parent = parent;
  if (parent == none) {
    root_ = successor;
  } else {
    *std::ranges::find(cells_[parent].children, old) = successor;
  }
}

void Bvh::refit(Index branch) {
  Cell& cell = cells_[branch];
  const Cell& one = cells_[cell.children[0]];
  const Cell& other = cells_[cell.children[1]];
  cell.box = enclosing(one.box, other.box);
  cell.height = 1 + std::max(one.height, other.height);
}

void Bvh::refit_upwards(Index branch) {
  for (; branch != none; branch = cells_[branch].parent) {
    rotate(branch);
    refit(branch);
  }
}

// Swaps a child with one of its nephews, if that mends a lean or else saves area:
//
//   (sinking, (rising, staying))  becomes  (rising, (sinking, staying))
void Bvh::rotate(Index branch) {
  const auto excess = [](int one, int other) {
    return std::max(std::abs(one - other) - most_lean, 0);
  };
  const auto [left, right] = cells_[branch].children;
  std::pair best_cost(excess(cells_[left].height, cells_[right].height), 0.0);
  std::optional<std::pair<Index, Index>> best;
  for (const auto& [sinking, middle] : {std::pair(left, right), std::pair(right, left)}) {
    if (cells_[middle].height == 0) {
      continue;
    }
    const auto [one, other] = cells_[middle].children;
    for (const auto& [rising, staying] : {std::pair(one, other), std::pair(other, one)}) {
      const Cell& sunk = cells_[sinking];
      const Cell& stayed = cells_[staying];
      const std::pair cost(
          std::max(excess(sunk.height, stayed.height),
                   excess(cells_[rising].height, 1 + std::max(sunk.height, stayed.height))),
          area_of(enclosing(sunk.box, stayed.box)) - area_of(cells_[middle].box));
      if (cost < best_cost) {
        best_cost = cost;
        best = {sinking, rising};
      }
    }
  }
  if (best) {
    const auto [sinking, rising] = *best;
    const Index middle = cells_[rising].parent;
    replace_child(branch, sinking, rising);
    replace_child(middle, rising, sinking);
    refit(middle);
  }
}

}  // namespace helio
