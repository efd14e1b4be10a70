// Which entities are alive, and where each one's row is. As with `SlotMap`, making and freeing
// each add one to a slot's generation, so the odd ones are live; and a slot whose generation wraps
// is never used again, so no old handle can come back to life.
#pragma once

#include <cstdint>
#include <limits>
#include <span>

#include "helio/core/ids.hpp"
#include "helio/platform/pages.hpp"

namespace helio {

class EntitySlots {
 public:
  struct Slot {
    std::uint32_t generation = 0;
    std::uint32_t table = 0;  ///< Zero in a slot that is not live.
    std::uint32_t row = 0;    ///< In a free slot, the next free one.
  };

  Entity take(std::uint32_t table, std::uint32_t row) {
    if (first_free_ == none) {
      if (limit_ == slots_.capacity()) [[unlikely]] {
        make_room(1);
      }
      ++size_;
      slots_.push_back({1, table, row});
      return {limit_++, 1};
    }
    ++size_;
    const std::uint32_t index = first_free_;
    Slot& slot = slots_[index];
    first_free_ = slot.row;
    slot = {slot.generation + 1, table, row};
    return {index, slot.generation};
  }
  /// As that many calls, for rows that follow one another.
  void take(std::uint32_t table, std::uint32_t first_row, std::span<Entity> entities);
  /// The handles that the next calls to `take` will give.
  void foresee(std::span<Entity> entities) const;

  /// The entity must be alive.
  void free(Entity entity) {
    --size_;
    slots_[entity.index] = {entity.generation + 1, 0, first_free_};
    if (entity.generation + 1 != 0) [[likely]] {
      first_free_ = entity.index;
    }
  }
  /// Last first, so that they are handed out again in this order.
  void free(std::span<const Entity> entities);

  // A slot that is set aside looks freed, but is in no list: only its last handle can have it
  // again.
  /// The entity must be alive.
  void set_aside(Entity entity) {
    --size_;
    slots_[entity.index] = {entity.generation + 1, 0, aside};
  }
  [[nodiscard]] bool is_aside(Entity entity) const {
    return entity.index < limit_ && slots_[entity.index].generation == entity.generation + 1 &&
           slots_[entity.index].row == aside;
  }
  /// Makes one that is set aside the next that `take` gives.
  void take_next(Entity entity) {
    slots_[entity.index] = {entity.generation - 1, 0, std::exchange(first_free_, entity.index)};
  }

  /// Null, or a slot whose table is zero, if the entity is gone.
  [[nodiscard]] const Slot* find(Entity entity) const {
    const bool known = entity.index < limit_;
    return known && slots_[entity.index].generation == entity.generation ? &slots_[entity.index]
                                                                         : nullptr;
  }
  [[nodiscard]] bool contains(Entity entity) const {
    return find(entity) != nullptr && (entity.generation & 1) != 0;
  }
  /// The entity must be alive.
  [[nodiscard]] auto& operator[](this auto& self, Entity entity) {
    return self.slots_[entity.index];
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t index_limit() const { return limit_; }
  /// So that this many more can be taken with no allocation.
  void make_room(std::size_t count);

  /// Writes which handles are live and which come next.
  void save(ByteWriter& out) const;
  /// Replaces everything. Live slots have table zero, until the caller says where they are.
  void restore(ByteReader& in);

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  static constexpr std::uint32_t aside = none - 1;

  LargeVector<Slot> slots_;
  std::uint32_t limit_ = 0;  ///< The size of `slots_`, which would take a division.
  std::uint32_t first_free_ = none;
  std::size_t size_ = 0;
};

}  // namespace helio
