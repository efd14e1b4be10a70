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
  [[nodiscard]] std::span<const Entity> entities() const { return {entities_.data(), size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Null if this archetype lacks the component.
  [[nodiscard]] Column* find(ComponentIndex component) { return column_of_[component]; }
  [[nodiscard]] const Column* find(ComponentIndex component) const { return column_of_[component]; }

  /// Calls `visit(first, last)`, in order, for each run of rows in which the column was written
  /// after `since`, or which an entity came into.
  void each_changed(const Column& column, Version since, auto&& visit) const {
    const Stamps& written = column.written();
    if (size_ == 0 || !(written.any_after(since) || arrived_.any_after(since))) {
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
    entities_[size_++] = entity;
    arrived_.mark(row, now);
    return static_cast<std::uint32_t>(row);
  }
  /// The same for many rows, whose entities the caller fills in.
  std::span<Entity> add_rows(std::size_t count, Version now);
  /// Gives a row to the last entity, which it returns. The caller then calls `take_out`.
  [[gnu::always_inline]] Entity close_row(std::uint32_t row, Version now) {
    arrived_.mark(row, now);  // Cheaper than carrying each column's stamp along.
    return entities_[row] = entities_[--size_];
  }
  /// Moves the values of a row that was just closed to `to_row` of `to`, or destroys those that
  /// have no column there, and fills the hole.
  [[gnu::always_inline]] void take_out(std::size_t row, const Archetype& to, std::size_t to_row) {
    for (const Column& column : columns_) {
      column.take_out(row, size_, to.find(column.component()), to_row);
    }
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
  LargeVector<Entity> entities_;  ///< The first `size_` count.
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;  ///< The least of any column's, the entities' and the stamps'.
  Stamps arrived_;

  // What the world keeps here.
  std::uint32_t table_ = 0;  ///< The number by which entities' slots name it.
  bool add_hooked_ = false;  ///< Whether any of its components has a hook.
  bool remove_hooked_ = false;
  /// By component: where adding or removing it leads, once that is known.
  std::array<Archetype*, max_components> neighbours_{};

  ComponentSet components_;
  std::array<Column*, max_components> column_of_{};
};

}  // namespace helio
