#include "helio/ecs/column.hpp"

#include <utility>

namespace helio {

Owner table_owner() {
  static const Owner owner = Owner::named("ecs");
  return owner;
}

Column::Column(const Type& type, ComponentIndex component)
    : size_(static_cast<std::uint32_t>(type.size)),
      small_size_(static_cast<std::uint8_t>(type.trivial && type.size <= 64 ? type.size : 0)),
      component_(component),
      type_(&type) {
  HELIO_ASSERT(type.alignment <= array_alignment, "a component is over-aligned");
}

Column::Column(Column&& other) noexcept : Column(*other.type_, other.component_) {
  swap(other);
}

Column::~Column() {
  free_array(data_, capacity_ * size_);
}

void Column::reserve(std::size_t rows, std::size_t capacity) {
  if (capacity <= capacity_) {
    return;
  }
  const OwnerScope owner(table_owner());
  auto* const larger = static_cast<std::byte*>(allocate_array(capacity * size_));
  relocate_rows(larger, rows);
  free_array(std::exchange(data_, larger), std::exchange(capacity_, capacity) * size_);
  written_.reserve(capacity);
}

void Column::swap(Column& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(capacity_, other.capacity_);
  std::swap(written_, other.written_);
}

void Column::take_out_any(std::size_t row, std::size_t last, void* to) const {
  if (to != nullptr) {
    type_->relocate(to, at(row));
  } else {
    type_->destroy(at(row));
  }
  if (row != last) {
    type_->relocate(at(row), at(last));
  }
}

void Column::relocate_rows(void* to, std::size_t rows) const {
  auto* const bytes = static_cast<std::byte*>(to);
  if (type_->trivial) {
    std::copy_n(data_, rows * size_, bytes);
    return;
  }
  for (std::size_t row = 0; row < rows; ++row) {
    type_->relocate(bytes + row * size_, at(row));
  }
}

void Column::destroy_rows(std::size_t rows) const {
  for (std::size_t row = 0; row < rows && !type_->trivial; ++row) {
    type_->destroy(at(row));
  }
}

}  // namespace helio
