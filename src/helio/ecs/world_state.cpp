// The part of `World` that saves and restores it.
#include "helio/core/serialize.hpp"
#include "helio/ecs/world.hpp"

namespace helio {

void World::save(ByteWriter& out) const {
  for (const Instance& resource : resources_) {
    write_binary(resource.type(), resource.data(), out);
  }
  slots_.save(out);
  out.write_count(archetypes_.size());
  for (const auto& archetype : archetypes_) {
    out.write_count(archetype->columns().size());
    for (const Column& column : archetype->columns()) {
      out.write(column.type().id);
    }
    out.write_count(archetype->size());
    out.write_raw(archetype->entities().data(), archetype->entities().size_bytes());
    for (const Column& column : archetype->columns()) {
      if (column.type().packed) {
        out.write_raw(column.data(), archetype->size() * column.type().size);
        continue;
      }
      for (std::size_t row = 0; row < archetype->size(); ++row) {
        write_binary(column.type(), column.at(row), out);
      }
    }
  }
}

void World::restore(ByteReader& in) {
  expect_free_to_change();
  clear();
  for (Instance& resource : resources_) {
    read_binary(resource.type(), resource.data(), in);
  }
  slots_.restore(in);
  std::size_t placed = 0;
  for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
    restore_archetype(in);
  }
  for (const auto& archetype : archetypes_) {
    placed += archetype->size();
  }
  if (placed != size()) {
    in.reject();
  }
  if (!in.ok()) {
    clear();
  }
}

void World::restore_archetype(ByteReader& in) {
  ComponentSet set;
  for (std::size_t left = in.read_count(); left > 0; --left) {
    const IndexSlot& slot = index_slots_[slot_for(in.read<std::uint64_t>())];
    if (slot.type_id == 0) {
      in.reject();
      return;
    }
    set[slot.index] = true;
  }
  Archetype& archetype = archetype_for(set);
  const std::size_t count = in.read_count();
  archetype.make_room(std::min(count, size()));
  for (std::size_t left = count; left > 0; --left) {
    const auto entity = in.read<Entity>();
    if (!alive(entity) || slots_[entity].table != 0) {
      in.reject();
      return;
    }
    const std::uint32_t row = archetype.add_row(entity, now());
    slots_[entity] = {entity.generation, archetype.table_, row};
    for (const Column& column : archetype.columns()) {
      column.type().construct(column.at(row));
    }
  }
  for (const Column& column : archetype.columns()) {
    for (std::size_t row = 0; row < archetype.size(); ++row) {
      read_binary(column.type(), column.at(row), in);
    }
  }
}

void World::clear() {
  slots_ = {};
  tables_.resize(1);
  shortcuts_ = {};
  archetype_by_set_.clear();
  archetypes_.clear();
  ++clears_;
}

}  // namespace helio
