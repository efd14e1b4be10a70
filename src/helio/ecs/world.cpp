#include "helio/ecs/world.hpp"

#include <algorithm>

namespace helio {

World::World(Types components, Types resources)
    : add_hooks_(components.size()),
      remove_hooks_(components.size()),
      types_(components.begin(), components.end()) {
  HELIO_ASSERT(types_.size() <= max_components, "there are too many kinds of component");
  for (std::size_t index = 0; index < types_.size(); ++index) {
    const std::uint64_t id = types_[index]->id;
    index_slots_[slot_for(id)] = {id, static_cast<ComponentIndex>(index)};
  }
  for (const Type* const type : resources) {
    resources_.emplace_back(*type);
  }
  tables_.push_back(&nowhere_);
}

std::size_t World::slot_for(std::uint64_t id) const {
  std::size_t slot = id % index_slots_.size();
  while (index_slots_[slot].type_id != id && index_slots_[slot].type_id != 0) {
    slot = (slot + 1) % index_slots_.size();
  }
  return slot;
}

ComponentIndex World::search_index(std::uint64_t id) const {
  const IndexSlot& slot = index_slots_[slot_for(id)];
  HELIO_ASSERT(slot.type_id == id, "a component was used that no module registered");
  return slot.index;
}

void* World::resource(const Type& type) {
  const auto found = std::ranges::find_if(
      resources_, [&](const Instance& resource) { return &resource.type() == &type; });
  HELIO_ASSERT(found != resources_.end(), text("no module registered the resource {}", type.name));
  return found->data();
}

Entity World::create(Types components, const std::function<void(Entity)>& fill) {
  Archetype& archetype = archetype_for(components);
  const std::size_t row = archetype.size();
  const Entity entity = add_row(archetype);
  for (const Column& column : archetype.columns()) {
    column.type().construct(column.at(row));
  }
  if (fill) {
    call_hooks({&fill, 1}, {&entity, 1});
  }
  announce_rows(archetype, row);
  return entity;
}

[[gnu::always_inline]] inline void World::remove_row(EntitySlots::Slot slot) {
  Archetype& archetype = *tables_[slot.table];
  slots_[archetype.close_row(slot.row, now())].row = slot.row;
  archetype.take_out(slot.row, nowhere_, 0);
}

Entity World::reserve() {
  const Entity entity = slots_.take(0, 0);
  slots_.set_aside(entity);
  return entity;
}

void World::create(Entity reserved, Types components, const std::function<void(Entity)>& fill) {
  HELIO_ASSERT(is_reserved(reserved), "an entity was made under a handle that is not reserved");
  slots_.take_next(reserved);
  create(components, fill);
}

void World::set_aside(Entity entity) {
  expect_free_to_change();
  const EntitySlots::Slot slot = slots_[entity];
  run_hooks(remove_hooks_, archetype_of(entity), {&entity, 1});
  remove_row(slot);
  slots_.set_aside(entity);
}

void World::release(Entity reserved) {
  if (is_reserved(reserved)) {
    slots_.take_next(reserved);
    slots_.free(slots_.take(0, 0));
  }
}

std::size_t World::add_rows(Archetype& archetype, std::size_t count) {
  expect_free_to_change();
  const std::size_t first = archetype.size();
  slots_.take(archetype.table_, static_cast<std::uint32_t>(first),
              archetype.add_rows(count, now()));
  return first;
}

void World::make_room(Types components, std::size_t count) {
  expect_free_to_change();
  archetype_for(components).make_room(count);
}

void World::destroy(Entity entity) {
  expect_free_to_change();
  if (!alive(entity)) {
    return;
  }
  const EntitySlots::Slot slot = slots_[entity];
  Archetype& archetype = *tables_[slot.table];
  if (archetype.remove_hooked_) {
    run_hooks(remove_hooks_, archetype, {&entity, 1});
  }
  remove_row(slot);
  slots_.free(entity);
}

void World::destroy(Entity entity, const std::function<void(const Type&, void*)>& salvage) {
  expect_free_to_change();
  if (!alive(entity)) {
    return;
  }
  const EntitySlots::Slot slot = slots_[entity];
  run_hooks(remove_hooks_, *tables_[slot.table], {&entity, 1});
  for (const Column& column : tables_[slot.table]->columns()) {
    if (!column.type().trivial) {
      salvage(column.type(), column.at(slot.row));
    }
  }
  remove_row(slot);
  slots_.free(entity);
}

void World::destroy_all(Archetype& archetype) {
  expect_free_to_change();
  run_hooks(remove_hooks_, archetype, archetype.entities());
  slots_.free(archetype.entities());
  archetype.clear();
}

void* World::add(Entity entity, const Type& type, const void* value) {
  const ComponentIndex component = index_of(type.id);
  Archetype& archetype = archetype_of(entity);
  const bool is_new = archetype.find(component) == nullptr;
  void* const place = is_new ? toggle(entity, archetype, component) : write(entity, component);
  if (is_new) {
    type.construct(place);
  }
  if (value != nullptr) {
    type.assign(place, value);
  }
  if (is_new) {
    run_hooks(add_hooks_[component], {&entity, 1});
  }
  return place;
}

void* World::toggle(Entity entity, Archetype& from, ComponentIndex component) {
  expect_free_to_change();
  EntitySlots::Slot& slot = slots_[entity];
  Archetype& to = neighbour(from, component);
  const std::uint32_t from_row = slot.row;
  const Version moment = now();
  const std::uint32_t to_row = to.add_row(entity, moment);
  slots_[from.close_row(from_row, moment)].row = from_row;
  slot.table = to.table_;  // Afterwards, as the entity that moved may be this one.
  slot.row = to_row;
  const Column* const added = to.find(component);
  void* const place = added != nullptr ? added->at(to_row) : nullptr;
  from.take_out(from_row, to, to_row);
  return place;
}

Archetype& World::toggle_all(Archetype& from, ComponentIndex component) {
  expect_free_to_change();
  Archetype& to = neighbour(from, component);
  const std::size_t first = to.size();
  to.take_rows(from, now());
  if (first == 0) {  // Each entity has the row that it had, so the tables need only trade numbers.
    std::swap(tables_[from.table_], tables_[to.table_]);
    std::swap(from.table_, to.table_);
    return to;
  }
  for (std::size_t row = first; row < to.size(); ++row) {
    const Entity entity = to.entities()[row];
    slots_[entity] = {entity.generation, to.table_, static_cast<std::uint32_t>(row)};
  }
  return to;
}

inline Archetype& World::neighbour(Archetype& archetype, ComponentIndex component) {
  Archetype*& known = archetype.neighbours_[component];
  if (known == nullptr) [[unlikely]] {
    known = &archetype_for(ComponentSet(archetype.components()).flip(component));
  }
  return *known;
}

Archetype& World::archetype_for(Types components) {
  ComponentSet set;
  for (const Type* const type : components) {
    set[index_of(type->id)] = true;
  }
  return archetype_for(set);
}

Archetype& World::archetype_for(const ComponentSet& components) {
  Archetype*& archetype = archetype_by_set_[components];
  if (archetype == nullptr) {
    expect_free_to_change();
    const OwnerScope owner(table_owner());
    archetype = archetypes_.emplace_back(std::make_unique<Archetype>(components, types_)).get();
    archetype->table_ = static_cast<std::uint32_t>(tables_.size());
    tables_.push_back(archetype);
    note_hooks(*archetype);
  }
  return *archetype;
}

void World::add_hook(std::vector<Hook>& hooks, Hook hook) {
  hooks.push_back(std::move(hook));
  for (const auto& archetype : archetypes_) {
    note_hooks(*archetype);
  }
}

void World::note_hooks(Archetype& archetype) const {
  for (const Column& column : archetype.columns()) {
    archetype.add_hooked_ |= !add_hooks_[column.component()].empty();
    archetype.remove_hooked_ |= !remove_hooks_[column.component()].empty();
  }
}

void World::run_hooks(std::span<const std::vector<Hook>> hooks, const Archetype& archetype,
                      std::span<const Entity> entities) {
  for (const Column& column : archetype.columns()) {
    run_hooks(hooks[column.component()], entities);
  }
}

void World::call_hooks(std::span<const Hook> hooks, std::span<const Entity> entities) {
  const Visiting guard(*this);
  for (const Entity entity : entities) {
    for (const Hook& hook : hooks) {
      hook(entity);
    }
  }
}

}  // namespace helio
