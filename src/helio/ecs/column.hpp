// One component's values for all the entities of an archetype, side by side.
#pragma once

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

  /// Moves a value into the raw memory at `to`, and leaves raw memory at `from`.
  void relocate(void* to, void* from) const {
    if (!trivial_) {
      type_->relocate(to, from);
    } else if (size_ >= 8 && size_ <= 16) {
      copy_ends<8>(to, from);
    } else if (size_ > 16 && size_ <= 32) {
      copy_ends<16>(to, from);
    } else if (size_ > 32 && size_ <= 64) {
      copy_ends<32>(to, from);
    } else if (size_ == 4) {
      std::memcpy(to, from, 4);
    } else {
      std::memcpy(to, from, size_);
    }
  }
  /// The same for the first `rows` values.
  void relocate_rows(void* to, std::size_t rows) const;

  void destroy(std::size_t row) const {
    if (!trivial_) {
      type_->destroy(at(row));
    }
  }
  void destroy_rows(std::size_t rows) const;

 private:
  /// Two moves that may overlap cover any size up to twice theirs, at less cost than a call.
  template <std::size_t Width>
  void copy_ends(void* to, const void* from) const {
    const std::size_t tail = size_ - Width;
    std::memcpy(to, from, Width);
    std::memcpy(static_cast<std::byte*>(to) + tail, static_cast<const std::byte*>(from) + tail,
                Width);
  }

  std::byte* data_ = nullptr;
  std::uint32_t size_;
  bool trivial_;
  ComponentIndex component_;
  const Type* type_;
  std::size_t capacity_ = 0;
  Stamps written_;
};

}  // namespace helio
