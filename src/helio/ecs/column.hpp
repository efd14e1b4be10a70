// One component's values for all the entities of an archetype, side by side.
#pragma once

#include <cstddef>
#include <cstdint>

#include "helio/core/type.hpp"
#include "helio/ecs/stamps.hpp"
#include "helio/platform/heap.hpp"

namespace helio {

/// A component's place in its world's list.
using ComponentIndex = std::uint8_t;

/// Is charged for tables and handles, whichever module makes them grow.
Owner table_owner();

/// Holds raw memory; its `Archetype` knows how many rows are alive.
class Column {
 public:
  Column(const Type& type, ComponentIndex component);
  Column(Column&& other) noexcept;
  ~Column();

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] ComponentIndex component() const { return component_; }
  [[nodiscard]] void* data() const { return data_; }
  [[nodiscard]] void* at(std::size_t row) const { return data_ + row * size_; }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  /// When each value was last written in place.
  [[nodiscard]] auto& written(this auto& self) { return self.written_; }

  /// Makes room for `capacity` values, and keeps the first `rows`.
  void reserve(std::size_t rows, std::size_t capacity);
  /// Trades memory with a column of the same component.
  void swap(Column& other) noexcept;

  /// Moves the value at `row` into the raw memory of `to` at `to_row`, or destroys it if `to` is
  /// null; and then fills the hole with the value at `last`, which may be the same row.
  void take_out(std::size_t row, std::size_t last, const Column* to, std::size_t to_row) const {
    take_out_(*this, row, last, to, to_row);
  }
  /// Moves the first `rows` values into raw memory, and leaves raw memory.
  void relocate_rows(void* to, std::size_t rows) const;
  void destroy_rows(std::size_t rows) const;

 private:
  using TakeOut = void (*)(const Column&, std::size_t row, std::size_t last, const Column* to,
                           std::size_t to_row);

  static TakeOut take_out_for(const Type& type);

  std::byte* data_ = nullptr;
  std::uint32_t size_;
  ComponentIndex component_;
  TakeOut take_out_;
  const Type* type_;
  std::size_t capacity_ = 0;
  Stamps written_;
};

}  // namespace helio
