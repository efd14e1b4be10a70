// Each node's world matrix, recomputed only for the nodes that changed and those below them.
// `Hierarchy` is the interface; this is what it derives.
//
// An update first sweeps the changed `Transform`s in the order in which they lie in memory. Scenes
// are made depth first, so a parent nearly always comes before its children, and the sweep is all
// there is to do. A node whose parent is not ready is put off. Those, and the unchanged nodes below
// a changed one, are then done a level of the tree at a time.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "helio/ecs/world.hpp"
#include "helio/jobs/job_pool.hpp"
#include "helio/scene/node.hpp"

namespace helio {

class WorldMatrices {
 public:
  using Listener = std::function<void(std::span<const Entity>)>;

  WorldMatrices(World& world, JobPool& jobs) : world_(world), jobs_(jobs) {}

  /// The parent, which may be null, is entered first.
  void enter(Entity node, Entity parent);
  /// For a node that has a new parent, and then for each below it, parents first.
  void relink(Entity node, Entity parent);
  void leave(Entity node);
  void clear();
  /// For entities up to this index.
  void make_room(std::size_t index_limit);
  /// Frees the lists that a large update has grown.
  void trim();

  void update();
  /// `listener` gets nodes just before their matrices are overwritten.
  void on_moving(Listener listener) { before_.push_back(std::move(listener)); }
  /// `listener` gets them afterwards.
  void on_moved(Listener listener) { after_.push_back(std::move(listener)); }

  [[nodiscard]] const Affine& operator[](Entity node) const { return matrices_[slot_of(node)]; }
  [[nodiscard]] std::uint32_t depth(Entity node) const { return links_[slot_of(node)].depth; }

 private:
  /// Changed rows that lie side by side.
  struct Run {
    std::span<const Entity> nodes;
    const Transform* locals;
    std::uint32_t first_rank;
  };

  struct Link {
    std::uint32_t depth = 0;
    std::uint32_t children = 0;
  };

  struct Tally {
    std::size_t put_off = 0;
    std::size_t below_changed = 0;  ///< Changed nodes whose parent changed too.
  };

  /// Slot 0 holds the identity, and stands for the parent of a root.
  static std::uint32_t slot_of(Entity node) { return node ? node.index + 1 : 0; }

  void find_changed();
  /// Only the first call of an update does anything.
  void write_ranks();
  /// Of the nodes whose ranks are from `first` up to `last`.
  Tally sweep(std::uint32_t first, std::uint32_t last);
  [[nodiscard]] std::size_t count_children() const;
  void queue(Entity node);
  void queue_children(Entity node, std::uint32_t below_rank);
  void finish_by_levels();
  void compute(std::span<const Entity> nodes);

  World& world_;
  JobPool& jobs_;
  ChangeCursor changes_;
  std::size_t nodes_ = 0;

  // By slot.
  LargeVector<Affine> matrices_ = LargeVector<Affine>(1);
  LargeVector<std::uint32_t> parents_ = LargeVector<std::uint32_t>(1);
  LargeVector<Link> links_ = LargeVector<Link>(1);
  /// A changed node's turn in the sweep. Ranks go on counting from one update to the next, so one
  /// below `first_rank_` is that of a node that has not changed, and nothing needs clearing.
  LargeVector<std::uint32_t> ranks_ = LargeVector<std::uint32_t>(1);

  std::uint32_t first_rank_ = 1;
  std::uint32_t late_rank_ = 0;  ///< One past the sweep's last: that of the nodes left for levels.
  std::vector<Run> runs_;
  bool ranks_written_ = false;
  std::vector<std::vector<Entity>> levels_;
  std::size_t queued_ = 0;  ///< In all levels.
  std::size_t top_level_ = 0;

  std::vector<Listener> before_;
  std::vector<Listener> after_;
};

}  // namespace helio
