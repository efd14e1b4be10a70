#include "helio/ecs/entity_slots.hpp"

#include <algorithm>
#include <ranges>

#include "helio/ecs/column.hpp"

namespace helio {

void EntitySlots::take(std::uint32_t table, std::uint32_t first_row, std::span<Entity> entities) {
  std::uint32_t row = first_row;
  for (; !entities.empty() && first_free_ != none; entities = entities.subspan(1)) {
    entities.front() = take(table, row++);
  }
  std::uint32_t index = limit_;
  make_room(entities.size());
  slots_.resize(index + entities.size());
  size_ += entities.size();
  limit_ = static_cast<std::uint32_t>(slots_.size());
  for (Entity& entity : entities) {
    slots_[index] = {1, table, row++};
    entity = {index++, 1};
  }
}

void EntitySlots::foresee(std::span<Entity> entities) const {
  std::uint32_t next_free = first_free_;
  std::uint32_t next_new = limit_;
  for (Entity& entity : entities) {
    if (next_free == none) {
      entity = {next_new++, 1};
    } else {
      entity = {next_free, slots_[next_free].generation + 1};
      next_free = slots_[next_free].row;
    }
  }
}

void EntitySlots::free(std::span<const Entity> entities) {
  for (const Entity entity : std::views::reverse(entities)) {
    free(entity);
  }
}

void EntitySlots::make_room(std::size_t count) {
  if (const std::size_t wanted = size_ + count; wanted > slots_.capacity()) {
    const OwnerScope owner(table_owner());
    slots_.reserve(std::max(wanted, 2 * slots_.capacity()));
  }
}

void EntitySlots::save(ByteWriter& out) const {
  out.write_count(slots_.size());
  for (const Slot& slot : slots_) {
    out.write(slot.generation);
  }
  for (std::uint32_t index = first_free_; index != none; index = slots_[index].row) {
    out.write(index);
  }
  out.write(none);
}

void EntitySlots::restore(ByteReader& in) {
  *this = {};
  const OwnerScope owner(table_owner());
  slots_.resize(in.read_count());
  limit_ = static_cast<std::uint32_t>(slots_.size());
  for (Slot& slot : slots_) {
    slot.generation = in.read<std::uint32_t>();
    size_ += slot.generation & 1;
    slot.row =
        slot.generation % 2 == 0 && slot.generation != 0 ? aside : 0;  // Unless it is listed.
  }
  std::vector<bool> listed(slots_.size());
  std::uint32_t* link = &first_free_;
  for (auto index = in.read<std::uint32_t>(); index != none; index = in.read<std::uint32_t>()) {
    const bool reusable =
        index < slots_.size() && slots_[index].generation % 2 == 0 && slots_[index].generation != 0;
    if (!in.ok() || !reusable || listed[index]) {
      in.reject();
      break;
    }
    listed[index] = true;
    *link = index;
    link = &slots_[index].row;
  }
  *link = none;
}

}  // namespace helio
