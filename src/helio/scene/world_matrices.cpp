#include "helio/scene/world_matrices.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <limits>

#include "helio/scene/detail/matrix_kernel.hpp"

namespace helio {
namespace {

using detail::EightLocals;
using detail::EightNumbers;

/// Some tens of microseconds of work: enough to be worth handing to another thread.
constexpr std::size_t swept_per_job = 16'384;
constexpr std::size_t level_nodes_per_job = 4096;

void tell_all(std::span<const WorldMatrices::Listener> listeners, std::span<const Entity> nodes) {
  for (const WorldMatrices::Listener& listener : listeners) {
    listener(nodes);
  }
}

/// Rows whose slots follow one another, and which hang from earlier ones among them or from
/// nothing. Nodes that were made together are such, and need no look at any rank.
struct Streak {
  /// How many of the nodes, in eights, go on with it. Counts in `hanging` those that have a parent.
  std::size_t extend(std::span<const Entity> nodes, std::span<const std::uint32_t> parents,
                     std::size_t& hanging) {
    const std::uint32_t slot = nodes.front().index + 1;
    first = slot == end ? first : slot;
    const std::size_t most =
        std::min(nodes.size(), std::max<std::size_t>(parents.size(), slot) - slot);
    EightNumbers places = detail::zero_to_seven + (slot - first);
    std::size_t count = 0;
    for (; count + EightLocals::lanes <= most; count += EightLocals::lanes, places += 8) {
      const EightNumbers above = *reinterpret_cast<const EightNumbers*>(&parents[slot + count]);
      const auto within = above - first < places;
      const auto follow = detail::indices_of(&nodes[count]) == places + (first - 1);
      if (detail::lanes_where(follow & (within | (above == 0))) != 0xff) {
        break;
      }
      detail::fetch_ahead(&nodes[count], 256);
      detail::fetch_ahead(&parents[slot + count], 256);
      hanging += std::popcount(detail::lanes_where(within));
    }
    end = slot + static_cast<std::uint32_t>(count);
    return count;
  }

  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

[[gnu::noinline]] void place_in_order(std::span<const Transform> locals,
                                      const std::uint32_t* parents, const Affine* matrices,
                                      Affine* results) {
  constexpr std::size_t lanes = EightLocals::lanes;
  for (const Transform *local = locals.data(), *end = local + locals.size(); local != end;
       local += lanes, parents += lanes, results += lanes) {
    const EightLocals eight([local](std::size_t lane) { return local + lane; });
    detail::fetch_ahead(local, 32);
    detail::fetch_ahead(results, 32);
    detail::SpreadParent parent{};  // Siblings share it.
    std::uint32_t held = 0;
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (std::exchange(held, parents[lane]) != parents[lane] || lane == 0) {
        parent = detail::spread(matrices[held]);
      }
      eight.multiply(parent, lane, results[lane]);
    }
  }
}

}  // namespace

void WorldMatrices::enter(Entity node, Entity parent) {
  const std::uint32_t slot = slot_of(node);
  if (slot >= links_.size()) {
    matrices_.resize(slot + 1);
    parents_.resize(slot + 1);
    links_.resize(slot + 1);
    ranks_.resize(slot + 1);
  }
  ++nodes_;
  links_[slot] = {};
  parents_[slot] = 0;
  ++links_[0].children;
  relink(node, parent);
}

void WorldMatrices::relink(Entity node, Entity parent) {
  const std::uint32_t slot = slot_of(node);
  --links_[std::exchange(parents_[slot], slot_of(parent))].children;
  Link& above = links_[slot_of(parent)];
  ++above.children;
  links_[slot].depth = parent ? above.depth + 1 : 0;
  levels_.resize(std::max<std::size_t>(levels_.size(), links_[slot].depth + 1));
}

void WorldMatrices::leave(Entity node) {
  --nodes_;
  --links_[parents_[slot_of(node)]].children;
}

void WorldMatrices::clear() {
  nodes_ = 0;
  links_[0] = {};
}

void WorldMatrices::make_room(std::size_t index_limit) {
  if (index_limit >= links_.capacity()) {
    const std::size_t slots = std::max(index_limit + 1, 2 * links_.capacity());
    matrices_.reserve(slots);
    parents_.reserve(slots);
    links_.reserve(slots);
    ranks_.reserve(slots);
  }
}

void WorldMatrices::trim() {
  for (std::vector<Entity>& level : levels_) {
    if (level.capacity() > level_nodes_per_job) {
      level.shrink_to_fit();
    }
  }
}

void WorldMatrices::update() {
  find_changed();
  const std::size_t changed = late_rank_ - first_rank_;
  if (changed == 0) {
    return;
  }
  for (const Run& run : runs_) {
    tell_all(before_, run.nodes);
  }
  // A piece puts off what hangs from another, so one thread is better off with one piece.
  const std::size_t piece = jobs_.threads() > 1 ? swept_per_job : changed;
  if (piece < changed) {
    write_ranks();
  }
  Tally total;
  jobs_.parallel_for(
      changed, piece,
      [&](std::size_t begin, std::size_t end) {
        const Tally tally = sweep(static_cast<std::uint32_t>(first_rank_ + begin),
                                  static_cast<std::uint32_t>(first_rank_ + end));
        std::atomic_ref(total.put_off) += tally.put_off;
        std::atomic_ref(total.below_changed) += tally.below_changed;
      },
      "world matrices");

  const bool drags_others = changed != nodes_ && count_children() != total.below_changed;
  if (drags_others || total.put_off != 0) {
    write_ranks();
    top_level_ = levels_.size();
    for (const Run& run : runs_) {
      for (const Entity node : run.nodes) {
        if (ranks_[slot_of(node)] == late_rank_) {
          queue(node);
        } else if (drags_others) {
          queue_children(node, first_rank_);
        }
      }
    }
    finish_by_levels();
  }
  for (const Run& run : runs_) {
    tell_all(after_, run.nodes);
  }
}

void WorldMatrices::find_changed() {
  if (late_rank_ > std::numeric_limits<std::uint32_t>::max() / 2) {
    std::ranges::fill(ranks_, 0);
    late_rank_ = 0;
  }
  first_rank_ = ++late_rank_;
  runs_.clear();
  ranks_written_ = false;
  world_.each_changed_run<Transform>(
      changes_, [this](std::span<const Entity> nodes, const Transform* locals) {
        runs_.push_back({nodes, locals, late_rank_});
        late_rank_ += static_cast<std::uint32_t>(nodes.size());
      });
}

void WorldMatrices::write_ranks() {
  if (ranks_written_) {
    return;
  }
  ranks_written_ = true;
  const std::span<std::uint32_t> ranks = std::span(ranks_).subspan(1);
  for (const Run& run : runs_) {
    for (std::uint32_t rank = run.first_rank; const Entity node : run.nodes) {
      HELIO_ASSERT(node.index < ranks.size(), "an entity that is not a node has a Transform");
      ranks[node.index] = rank++;
    }
  }
}

WorldMatrices::Tally WorldMatrices::sweep(std::uint32_t first, std::uint32_t last) {
  Affine* const matrices = matrices_.data();
  const std::uint32_t* const parents = parents_.data();
  std::uint32_t* const ranks = ranks_.data();
  const std::uint32_t first_changed = first_rank_;
  Tally tally;
  Streak streak;
  // Pieces look at the ranks of each other's nodes, though no rank found there lets them go on.
  const auto place = [&] [[gnu::always_inline]] (Entity node, std::uint32_t rank, auto multiply) {
    const std::uint32_t slot = node.index + 1;
    const std::uint32_t parent = parents[slot];
    const std::uint32_t above = std::atomic_ref(ranks[parent]).load(std::memory_order_relaxed);
    tally.below_changed += above >= first_changed ? 1 : 0;
    if (above - first < rank - first || above < first_changed) [[likely]] {
      multiply(matrices[parent], matrices[slot]);
    } else {
      std::atomic_ref(ranks[slot]).store(late_rank_, std::memory_order_relaxed);
      ++tally.put_off;
    }
  };

  auto run = std::ranges::upper_bound(runs_, first, {}, &Run::first_rank) - 1;
  for (std::uint32_t rank = first; rank < last; ++run) {
    const Entity* node = run->nodes.data() + (rank - run->first_rank);
    const Transform* local = run->locals + (rank - run->first_rank);
    const std::size_t end = std::min<std::size_t>(last, run->first_rank + run->nodes.size());
    while (rank + EightLocals::lanes <= end) {
      constexpr std::size_t most_at_once = 128;  // What is looked over is then still in the cache.
      std::size_t count =
          streak.extend({node, std::min(end - rank, most_at_once)}, parents_, tally.below_changed);
      if (count != 0) {
        place_in_order({local, count}, parents + node->index + 1, matrices,
                       matrices + node->index + 1);
      } else {
        write_ranks();
        count = EightLocals::lanes;
        const EightLocals eight([local](std::size_t lane) { return local + lane; });
        for (std::uint32_t lane = 0; lane < count; ++lane) {
          place(node[lane], rank + lane, [&](const Affine& parent, Affine& own) {
            eight.multiply(detail::spread(parent), lane, own);
          });
        }
      }
      node += count;
      local += count;
      rank += static_cast<std::uint32_t>(count);
    }
    for (; rank < end; ++local) {
      write_ranks();
      place(*node++, rank++,
            [&](const Affine& parent, Affine& own) { own = parent * to_affine(*local); });
    }
  }
  return tally;
}

std::size_t WorldMatrices::count_children() const {
  std::size_t children = 0;
  for (const Run& run : runs_) {
    for (const Entity node : run.nodes) {
      children += links_[node.index + 1].children;
    }
  }
  return children;
}

void WorldMatrices::queue(Entity node) {
  const std::uint32_t depth = links_[slot_of(node)].depth;
  ranks_[slot_of(node)] = late_rank_;
  levels_[depth].push_back(node);
  top_level_ = std::min<std::size_t>(top_level_, depth);
  ++queued_;
}

void WorldMatrices::queue_children(Entity node, std::uint32_t below_rank) {
  if (links_[slot_of(node)].children == 0) {
    return;
  }
  for (Entity child = world_.get<Family>(node)->first_child; child;
       child = world_.get<Family>(child)->next_sibling) {
    if (ranks_[slot_of(child)] < below_rank) {
      queue(child);
    }
  }
}

void WorldMatrices::finish_by_levels() {
  for (std::size_t depth = top_level_; queued_ != 0; ++depth) {
    const std::span<const Entity> nodes = levels_[depth];
    if (nodes.empty()) {
      continue;
    }
    tell_all(before_, nodes);
    jobs_.parallel_for(
        nodes.size(), level_nodes_per_job,
        [&](std::size_t begin, std::size_t end) { compute(nodes.subspan(begin, end - begin)); },
        "world matrices");
    for (const Entity node : nodes) {
      queue_children(node, late_rank_);  // Also any that the sweep did, from a matrix now stale.
    }
    tell_all(after_, nodes);
    queued_ -= nodes.size();
    levels_[depth].clear();
  }
}

void WorldMatrices::compute(std::span<const Entity> nodes) {
  for (; nodes.size() >= EightLocals::lanes; nodes = nodes.subspan(EightLocals::lanes)) {
    std::array<const Transform*, EightLocals::lanes> poses{};
    std::ranges::transform(nodes.first(poses.size()), poses.begin(),
                           [&](Entity node) { return world_.get<Transform>(node); });
    const EightLocals locals([&](std::size_t lane) { return poses[lane]; });
    for (std::size_t lane = 0; lane < poses.size(); ++lane) {
      const std::uint32_t slot = slot_of(nodes[lane]);
      locals.multiply(detail::spread(matrices_[parents_[slot]]), lane, matrices_[slot]);
    }
  }
  for (const Entity node : nodes) {
    const std::uint32_t slot = slot_of(node);
    matrices_[slot] = matrices_[parents_[slot]] * to_affine(*world_.get<Transform>(node));
  }
}

}  // namespace helio
