// The table of all entities that have exactly the same components: a column for each component,
// and a row for each entity. `World` is the interface; this is its storage.
#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "helio/core/ids.hpp"
#include "helio/ecs/column.hpp"

namespace helio {

inline constexpr std::size_t max_components = 256;
using ComponentSet = std::bitset<max_components>;

class Archetype {
 public:
  /// `types` is the world's list of components.
  Archetype(const ComponentSet& components, std::span<const Type* const> types);
  Archetype(const Archetype&) = delete;
  Archetype& operator=(const Archetype&) = delete;
  ~Archetype() { clear(); }

  [[nodiscard]] const ComponentSet& components() const { return components_; }
  [[nodiscard]] std::span<Column> columns() { return columns_; }
  [[nodiscard]] std::span<const Column> columns() const { return columns_; }
  [[nodiscard]] std::span<const Entity> entities() const { return entities_; }
  [[nodiscard]] std::size_t size() const { return entities_.size(); }

  /// Null if this archetype lacks the component.
  [[nodiscard]] Column* find(ComponentIndex component) { return column_of_[component]; }
  [[nodiscard]] const Column* find(ComponentIndex component) const { return column_of_[component]; }

  /// Calls `visit(first, last)`, in order, for each run of rows in which the column was written
  /// after `since`, or which an entity came into.
  void each_changed(const Column& column, Version since, auto&& visit) const {
    const Stamps& written = column.written();
    if (entities_.empty() || !(written.any_after(since) || arrived_.any_after(since))) {
      return;
    }
    if (written.all_after(since) || arrived_.all_after(since)) {
      visit(std::size_t{0}, size());
      return;
    }
    for (Run run = next_changed(written, since, 0); run.first < size();
         run = next_changed(written, since, run.last)) {
      visit(run.first, run.last);
    }
  }

 private:
  friend class World;

  struct Run {
    std::size_t first;
    std::size_t last;
  };

  /// The first run from `row` on; it starts at `size()` if there is none.
  [[nodiscard]] Run next_changed(const Stamps& written, Version since, std::size_t row) const;

  /// The caller constructs a value in each column.
  [[gnu::always_inline]] std::uint32_t add_row(Entity entity, Version now) {
    const std::size_t row = size();
    if (row == capacity_) [[unlikely]] {
      make_room(1);
    }
    entities_.push_back(entity);
    arrived_.mark(row, now);
    return static_cast<std::uint32_t>(row);
  }
  /// The same for many rows, whose entities the caller fills in.
  std::span<Entity> add_rows(std::size_t count, Version now);
  /// Takes a row out, and fills the hole with the last. A value moves to `place_for(column)`, or is
  /// destroyed if that is null. Returns the entity that was last.
  [[gnu::always_inline]] Entity remove_row(std::uint32_t row, Version now, auto place_for) {
    const std::size_t last = size() - 1;
    const Entity moved = entities_[row] = entities_[last];
    entities_.pop_back();
    arrived_.mark(row, now);  // Cheaper than carrying each column's stamp along.
    for (const Column& column : columns_) {
      column.take_out(row, last, place_for(column));
    }
    return moved;
  }
  /// Moves all of `source`'s rows to the end. Values that have no column here are destroyed, and
  /// the caller constructs those that had none there. O(columns) if this was empty.
  void take_rows(Archetype& source, Version now);
  /// Destroys every row, and keeps the memory.
  void clear();
  /// For this many more rows.
  void make_room(std::size_t count);
  void find_capacity();

  std::vector<Column> columns_;
  LargeVector<Entity> entities_;
  std::size_t capacity_ = 0;  ///< The least of any column's, the entities' and the stamps'.
  Stamps arrived_;

  // What the world keeps here.
  std::uint32_t table_ = 0;  ///< The number by which entities' slots name it.
  bool add_hooked_ = false;  ///< Whether any of its components has a hook.
  bool remove_hooked_ = false;
  /// By component: where adding or removing it leads, once that is known.
  std::vector<Archetype*> neighbours_;

  ComponentSet components_;
  std::array<Column*, max_components> column_of_{};
};

}  // namespace helio
