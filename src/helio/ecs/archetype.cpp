#include "helio/ecs/archetype.hpp"

namespace helio {

Archetype::Archetype(const ComponentSet& components, std::span<const Type* const> types)
    : components_(components) {
  columns_.reserve(components.count());
  for (std::size_t index = 0; index < types.size(); ++index) {
    if (components[index]) {
      column_of_[index] = &columns_.emplace_back(*types[index], static_cast<ComponentIndex>(index));
    }
  }
}

Archetype::Run Archetype::next_changed(const Stamps& written, Version since,
                                       std::size_t row) const {
  constexpr std::size_t word = 64;
  const auto bits_from = [&](std::size_t first) {
    const std::size_t start = first / word * word;
    return (written.rows_after(start, since) | arrived_.rows_after(start, since)) >> first % word;
  };
  while (row < size()) {
    if (!written.block_after(row, since) && !arrived_.block_after(row, since)) {
      row += Stamps::block_rows - row % Stamps::block_rows;
    } else if (const std::uint64_t bits = bits_from(row); bits == 0) {
      row += word - row % word;
    } else {
      const std::size_t first = row + std::countr_zero(bits);
      std::size_t length = std::countr_one(bits >> (first - row));
      for (row = first + length; length != 0 && row % word == 0 && row < size(); row += length) {
        length = std::countr_one(bits_from(row));
      }
      return {std::min(first, size()), std::min(row, size())};
    }
  }
  return {size(), size()};
}

std::span<Entity> Archetype::add_rows(std::size_t count, Version now) {
  const std::size_t first = size();
  make_room(count);
  size_ += count;
  arrived_.mark(first, first + count, now);
  return std::span(entities_).subspan(first, count);
}

void Archetype::take_rows(Archetype& source, Version now) {
  const std::size_t first = size();
  const std::size_t count = source.size();
  if (first == 0) {
    std::swap(entities_, source.entities_);
    size_ = count;
    std::swap(arrived_, source.arrived_);
    arrived_.mark_all(now);
  } else {
    std::ranges::copy(source.entities(), add_rows(count, now).begin());
  }
  source.size_ = 0;
  for (Column& from : source.columns_) {
    Column* const to = find(from.component());
    if (to == nullptr) {
      from.destroy_rows(count);
    } else if (first == 0) {
      to->swap(from);
    } else {
      from.relocate_rows(to->at(first), count);
    }
  }
  for (Column& column : columns_) {
    column.reserve(0, size());  // Only one that the source lacked can be too small.
  }
  find_capacity();
  source.find_capacity();
}

void Archetype::clear() {
  for (const Column& column : columns_) {
    column.destroy_rows(size());
  }
  size_ = 0;
}

void Archetype::make_room(std::size_t count) {
  if (size() + count <= capacity_) {
    return;
  }
  constexpr std::size_t fewest = 16;
  const std::size_t capacity = std::max({size() + count, 2 * capacity_, fewest});
  const OwnerScope owner(table_owner());
  if (capacity > entities_.size()) {
    entities_.reserve(capacity);
    entities_.resize(capacity);
  }
  arrived_.reserve(capacity);
  for (Column& column : columns_) {
    column.reserve(size(), capacity);
  }
  find_capacity();
}

void Archetype::find_capacity() {
  capacity_ = entities_.size();
  for (const Column& column : columns_) {
    capacity_ = std::min(capacity_, column.capacity());
  }
}

}  // namespace helio
