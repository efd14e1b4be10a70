// One component's values for all the entities of an archetype, side by side.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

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

  /// Moves the value at `row` into the raw memory at `to`, or destroys it if that is null; and then
  /// fills the hole with the value at `last`, which may be the same row.
  [[gnu::always_inline]] void take_out(std::size_t row, std::size_t last, void* to) const {
    if (small_size_ - 8U <= 8) {
      take_out_small<8>(row, last, to);
    } else if (small_size_ - 4U <= 4) {
      take_out_small<4>(row, last, to);
    } else if (small_size_ - 16U <= 16) {
      take_out_small<16>(row, last, to);
    } else if (small_size_ - 32U <= 32) {
      take_out_small<32>(row, last, to);
    } else {
      take_out_any(row, last, to);
    }
  }
  /// Moves the first `rows` values into raw memory, and leaves raw memory.
  void relocate_rows(void* to, std::size_t rows) const;
  void destroy_rows(std::size_t rows) const;

 private:
  /// Two moves that may overlap cover any size up to twice theirs, at less cost than a call.
  template <std::size_t Width>
  [[gnu::always_inline]] void take_out_small(std::size_t row, std::size_t last, void* to) const {
    const std::size_t tail = size_ - Width;
    const auto copy = [tail](void* target, const void* source) {
      using Part = std::array<std::byte, Width>;
      Part front;
      Part back;
      std::memcpy(&front, source, Width);
      std::memcpy(&back, static_cast<const std::byte*>(source) + tail, Width);
      std::memcpy(target, &front, Width);
      std::memcpy(static_cast<std::byte*>(target) + tail, &back, Width);
    };
    void* const hole = at(row);
    const void* const filler = at(last);
    if (to != nullptr) {
      copy(to, hole);
    }
    copy(hole, filler);
  }
  void take_out_any(std::size_t row, std::size_t last, void* to) const;

  std::byte* data_ = nullptr;
  std::uint32_t size_;
  std::uint8_t small_size_;  ///< The size again, if it is small and `memcpy` moves it; or zero.
  ComponentIndex component_;
  const Type* type_;
  std::size_t capacity_ = 0;
  Stamps written_;
};

}  // namespace helio
