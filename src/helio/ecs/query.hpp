// The entities that fit some terms, which terms.hpp lists. A system keeps its query, and the query
// keeps the list of archetypes that fit, so a run costs nothing for those that do not.
//
//   Query<Position, const Velocity, const Drag*, Without<Frozen>> movers(world);
//   movers.each([](Position& position, const Velocity& velocity, const Drag* drag) { … });
//
// A visitor may also take the `Entity` before the components. The order is that of the archetypes,
// then of their rows, and is the same in every run.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "helio/ecs/commands.hpp"
#include "helio/ecs/world.hpp"
#include "helio/jobs/job_pool.hpp"

namespace helio {

template <class... Terms>
class Query {
 public:
  /// Rows in a piece of parallel work: some microseconds of the lightest work.
  static constexpr std::size_t default_grain = 4096;

  explicit Query(World& world) : world_(&world), filter_(world.filter_of<Terms...>()) {}

  /// O(archetypes that fit), then a plain loop over arrays. With a `Changed` term it is O(changed):
  /// it also visits entities whose row moved, and does not see its own writes the next time.
  void each(auto&& visit) {
    const World::Visiting guard(*world_);
    each_run([&](const Archetype& archetype, std::size_t begin, std::size_t end) {
      world_->visit_rows<Terms...>(archetype, begin, end, visit);
    });
  }

  /// The same on the pool's threads. `visit` writes only the components that it is given.
  void each(JobPool& jobs, auto&& visit, std::size_t grain = default_grain) {
    const World::Visiting guard(*world_);
    cut_pieces(grain);
    run_pieces(jobs, [&](std::size_t /*number*/, const Piece& piece) {
      world_->visit_rows<Terms...>(*piece.archetype, piece.begin, piece.end, visit);
    });
  }

  /// The same, and `visit` takes a `Commands&` first. What it writes there is applied with
  /// `commands`, in the order of a visit on one thread.
  void each(JobPool& jobs, Commands& commands, auto&& visit, std::size_t grain = default_grain) {
    const World::Visiting guard(*world_);
    cut_pieces(grain);
    const auto forks = commands.fork(pieces_.size());
    run_pieces(jobs, [&](std::size_t number, const Piece& piece) {
      world_->visit_rows<Terms...>(*piece.archetype, piece.begin, piece.end, visit, *forks[number]);
    });
  }

  /// O(archetypes that fit).
  [[nodiscard]] std::size_t count() {
    std::size_t total = 0;
    each_whole([&](const Archetype& archetype) { total += archetype.size(); });
    return total;
  }

  // These change every entity that fits, a table at a time. Hooks run as they would one by one.

  /// O(entities).
  void destroy() {
    each_whole([&](Archetype& archetype) { world_->destroy_all(archetype); });
  }

  /// Overwrites a `T` that is there. The other components are moved in blocks, or, where no entity
  /// has the resulting set yet, not at all.
  template <class T>
  void add(T value = {}) {
    const ComponentIndex component = world_->index_of<T>();
    each_whole([&](Archetype& archetype) {
      if (Column* const column = archetype.find(component)) {
        std::fill_n(static_cast<T*>(column->data()), archetype.size(), value);
        column->written().mark_all(world_->now());
      }
    });
    each_whole([&](Archetype& from) {
      if (from.find(component) == nullptr) {
        const std::size_t added = from.size();
        Archetype& to = world_->toggle_all(from, component);
        std::uninitialized_fill_n(world_->values_of<T>(to) + (to.size() - added), added, value);
        world_->run_hooks(world_->add_hooks_[component], to.entities().last(added));
      }
    });
  }

  template <class T>
  void remove() {
    const ComponentIndex component = world_->index_of<T>();
    each_whole([&](Archetype& from) {
      if (from.find(component) != nullptr) {
        world_->run_hooks(world_->remove_hooks_[component], from.entities());
        world_->toggle_all(from, component);
      }
    });
  }

 private:
  static constexpr int watched_terms = (0 + ... + int{detail::Term<Terms>::watched});
  static_assert(watched_terms <= 1, "a query has at most one Changed term");

  struct Piece {
    const Archetype* archetype;
    std::size_t begin;
    std::size_t end;
  };

  /// Calls `visit(Archetype&)` for each that fits and has rows.
  void each_archetype(auto&& visit) {
    if (std::exchange(clears_, world_->clears_) != world_->clears_) {
      fitting_.clear();
      known_ = 0;
    }
    for (const auto all = world_->archetypes(); known_ < all.size(); ++known_) {
      if (filter_.takes(*all[known_])) {
        fitting_.push_back(all[known_].get());
      }
    }
    for (Archetype* const archetype : fitting_) {
      if (archetype->size() != 0) {
        visit(*archetype);
      }
    }
  }

  void each_whole(auto&& visit) {
    static_assert(watched_terms == 0, "a query with a Changed term can only visit");
    each_archetype(visit);
  }

  /// Calls `visit(archetype, begin, end)` for the rows to visit, which it marks as written.
  void each_run(auto&& visit) {
    if constexpr (watched_terms == 0) {
      each_archetype([&](Archetype& archetype) {
        world_->mark_written<Terms...>(archetype,
                                       [&](Stamps& stamps) { stamps.mark_all(world_->now()); });
        visit(archetype, 0, archetype.size());
      });
    } else {
      constexpr std::uint64_t watched =
          (0 | ... |
           (detail::Term<Terms>::watched ? type_id<typename detail::Term<Terms>::Component> : 0));
      const Version since = world_->advance(cursor_);
      each_archetype([&](Archetype& archetype) {
        const Column& column = *archetype.find(world_->index_of(watched));
        archetype.each_changed(column, since, [&](std::size_t begin, std::size_t end) {
          world_->mark_written<Terms...>(
              archetype, [&](Stamps& stamps) { stamps.mark(begin, end, cursor_.seen); });
          visit(archetype, begin, end);
        });
      });
    }
  }

  void cut_pieces(std::size_t grain) {
    HELIO_ASSERT(grain > 0, "the pieces of a query cannot be empty");
    pieces_.clear();
    each_run([&](const Archetype& archetype, std::size_t begin, std::size_t end) {
      for (; begin < end; begin += grain) {
        pieces_.push_back({&archetype, begin, std::min(begin + grain, end)});
      }
    });
  }

  void run_pieces(JobPool& jobs, const auto& run) {
    jobs.parallel_for(pieces_.size(), 1, [&](std::size_t number, std::size_t /*end*/) {
      run(number, pieces_[number]);
    });
  }

  World* world_;
  Filter filter_;
  std::vector<Archetype*> fitting_;
  std::size_t known_ = 0;  ///< How many of the world's archetypes have been looked at.
  std::uint64_t clears_ = 0;
  ChangeCursor cursor_;
  std::vector<Piece> pieces_;
};

}  // namespace helio
