#include "helio/ecs/column.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace helio {
namespace {

template <std::size_t Size>
void take_out_bytes(const Column& column, std::size_t row, std::size_t last, const Column* to,
                    std::size_t to_row) {
  auto* const data = static_cast<std::byte*>(column.data());
  std::array<std::byte, Size> filler;
  std::memcpy(&filler, data + last * Size, Size);
  if (to != nullptr) {
    std::memcpy(static_cast<std::byte*>(to->data()) + to_row * Size, data + row * Size, Size);
  }
  std::memcpy(data + row * Size, &filler, Size);
}

void take_out_any(const Column& column, std::size_t row, std::size_t last, const Column* to,
                  std::size_t to_row) {
  if (to != nullptr) {
    column.type().relocate(to->at(to_row), column.at(row));
  } else {
    column.type().destroy(column.at(row));
  }
  if (row != last) {
    column.type().relocate(column.at(row), column.at(last));
  }
}

}  // namespace

// The usual sizes each have a function that is a few moves.
Column::TakeOut Column::take_out_for(const Type& type) {
  static constexpr auto by_words = []<std::size_t... Words>(std::index_sequence<Words...>) {
    return std::array<TakeOut, sizeof...(Words)>{take_out_bytes<4 * (Words + 1)>...};
  }(std::make_index_sequence<16>());
  const bool usual = type.trivial && type.size % 4 == 0 && type.size <= 4 * by_words.size();
  return usual ? by_words[type.size / 4 - 1] : take_out_any;
}

Owner table_owner() {
  static const Owner owner = Owner::named("ecs");
  return owner;
}

Column::Column(const Type& type, ComponentIndex component)
    : size_(static_cast<std::uint32_t>(type.size)),
      component_(component),
      take_out_(take_out_for(type)),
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
