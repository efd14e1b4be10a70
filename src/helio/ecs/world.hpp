// Entities and their components, stored by archetype.
//
//   const Entity ball = world.create(Position{}, Velocity{{0, 1, 0}});
//   world.each<Position, const Velocity>([](Position& p, const Velocity& v) { p.at += v.rate; });
//
// Reading is `get`; writing is `edit`, or `each` with a component that is not const, and is noted,
// so that a system can visit only what changed since it last looked. A pointer to a component lasts
// until the next structural change: a create, destroy, add or remove. None of those may happen
// during a visit: record them in `Commands`. The same calls always give the same handles and order.
//
// Threads may read the same component, or write different ones, at the same time.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "helio/ecs/access.hpp"
#include "helio/ecs/entity_slots.hpp"
#include "helio/ecs/terms.hpp"

namespace helio {

/// Remembers up to where one reader has seen the changes to one component. A new one has seen none.
struct ChangeCursor {
  Version seen = 0;
};

class World {
 public:
  using Types = std::span<const Type* const>;
  using Hook = std::function<void(Entity)>;

  /// `components` are all that its entities can have. It has one of each of `resources`.
  explicit World(Types components, Types resources = {});
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  /// O(components).
  template <class... Components>
    requires(!std::convertible_to<Components, Types> && ...)
  Entity create(Components... values) {
    Archetype& archetype = archetype_with<Components...>();
    const std::size_t row = archetype.size();
    const Entity entity = add_row(archetype);
    (new (values_of<Components>(archetype) + row) Components(std::move(values)), ...);
    announce_rows(archetype, row);
    return entity;
  }
  /// With default values, which `fill(entity)` may edit before any hook sees them.
  Entity create(Types components, const std::function<void(Entity)>& fill = {});
  /// Calls `fill(index, components…)` on the default values of each. The result lasts until the
  /// next structural change. O(count), in plain loops over arrays.
  template <class... Components>
  std::span<const Entity> create_many(std::size_t count, auto&& fill) {
    Archetype& archetype = archetype_with<Components...>();
    const std::size_t first = add_rows(archetype, count);
    const Visiting guard(*this);
    [&](Components* __restrict... columns) {
      for (std::size_t index = 0; index < count; ++index) {
        fill(index, *new (columns + index) Components()...);
      }
    }(values_of<Components>(archetype) + first...);
    announce_rows(archetype, first);
    return archetype.entities().subspan(first);
  }
  /// O(components). Does nothing to an entity that is gone.
  void destroy(Entity entity);
  /// The same; after the hooks, `salvage(type, value)` may take from each component that owns
  /// memory.
  void destroy(Entity entity, const std::function<void(const Type&, void*)>& salvage);

  // A reserved handle is not alive, and its index goes to no other entity. Others can hold it
  // before its entity is made, and while that is out of the world. Each is O(components).
  [[nodiscard]] Entity reserve();
  [[nodiscard]] bool is_reserved(Entity entity) const { return slots_.is_aside(entity); }
  /// As `create`, under a handle that is reserved.
  void create(Entity reserved, Types components, const std::function<void(Entity)>& fill);
  /// As `destroy`, but the handle stays reserved. The entity must be alive.
  void set_aside(Entity entity);
  /// Makes a reserved handle stale for good. Does nothing to any other.
  void release(Entity reserved);

  /// So that `count` more entities with these components can be made with no allocation.
  void make_room(Types components, std::size_t count);
  /// The same for the handles alone.
  void make_room(std::size_t count) { slots_.make_room(count); }
  /// The handles that the next entities will get, if none is destroyed meanwhile.
  void foresee(std::span<Entity> entities) const { slots_.foresee(entities); }

  [[nodiscard]] bool alive(Entity entity) const { return slots_.contains(entity); }
  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  /// One more than the highest `Entity::index` so far, for arrays kept beside the world.
  [[nodiscard]] std::size_t index_limit() const { return slots_.index_limit(); }

  /// O(1). Null if the entity is gone or lacks the component.
  template <class T>
  [[nodiscard]] const T* get(Entity entity) const {
    const auto [column, row] = locate(entity, index_of<T>());
    return column != nullptr ? static_cast<const T*>(column->data()) + row : nullptr;
  }
  template <class T>
  [[nodiscard]] bool has(Entity entity) const {
    return locate(entity, index_of<T>()).column != nullptr;
  }
  /// As `get`, and marks the component as changed.
  template <class T>
  [[nodiscard]] T* edit(Entity entity) {
    return static_cast<T*>(write(entity, index_of<T>()));
  }
  /// O(components): the entity, which must be alive, moves to another archetype. A component that
  /// it has already is overwritten.
  template <class T>
  T& add(Entity entity, T value = {}) {
    const ComponentIndex component = index_of<T>();
    Archetype& archetype = archetype_of(entity);
    if (archetype.find(component) != nullptr) {
      return *edit<T>(entity) = std::move(value);
    }
    T& added = *new (toggle(entity, archetype, component)) T(std::move(value));
    run_hooks(add_hooks_[component], {&entity, 1});
    return added;
  }
  /// O(components). Does nothing if the entity is gone or lacks the component.
  template <class T>
  void remove(Entity entity) {
    remove_at(entity, index_of<T>());
  }

  // The same, for a type that is known only at run time.
  [[nodiscard]] const void* get(Entity entity, const Type& type) const {
    const auto [column, row] = locate(entity, index_of(type.id));
    return column != nullptr ? column->at(row) : nullptr;
  }
  [[nodiscard]] void* edit(Entity entity, const Type& type) {
    return write(entity, index_of(type.id));
  }
  /// Copies `value`. Without one, it keeps the component that is there or adds the default.
  void* add(Entity entity, const Type& type, const void* value = nullptr);
  void remove(Entity entity, const Type& type) { remove_at(entity, index_of(type.id)); }

  /// The world's one `T`. It is saved and hashed with the rest.
  template <class T>
  [[nodiscard]] T& resource() {
    return *static_cast<T*>(resource(type_of<T>()));
  }
  [[nodiscard]] void* resource(const Type& type);

  /// Calls `visit(components…)` or `visit(entity, components…)` for each entity that fits the
  /// terms, which terms.hpp lists. O(archetypes), then a plain loop over arrays. A `Query` does the
  /// same, and more, and remembers which archetypes fit.
  template <class... Terms>
  void each(auto&& visit) {
    static_assert(!(detail::Term<Terms>::watched || ...), "only a Query can keep a Changed term");
    const Visiting guard(*this);
    const Filter filter = filter_of<Terms...>();
    for (const auto& archetype : archetypes_) {
      if (archetype->size() != 0 && filter.takes(*archetype)) {
        mark_written<Terms...>(*archetype, [&](Stamps& stamps) { stamps.mark_all(now()); });
        visit_rows<Terms...>(*archetype, 0, archetype->size(), visit);
      }
    }
  }

  /// Calls `visit(entity, const T&)` for each `T` that was added or written since `cursor` was last
  /// used here. It also visits those whose row moved, so compare values where it matters.
  /// O(archetypes) when nothing changed. What `visit` itself edits is seen the next time.
  template <class T>
  void each_changed(ChangeCursor& cursor, auto&& visit) {
    each_changed_run<T>(cursor, [&](std::span<const Entity> entities, const T* values) {
      for (std::size_t index = 0; index < entities.size(); ++index) {
        visit(entities[index], values[index]);
      }
    });
  }
  /// The same, as `visit(entities, values)` for each run of neighbouring rows.
  template <class T>
  void each_changed_run(ChangeCursor& cursor, auto&& visit) {
    const Visiting guard(*this);
    const Version since = advance(cursor);
    const ComponentIndex component = index_of<T>();
    for (const auto& archetype : archetypes_) {
      if (const Column* const column = archetype->find(component)) {
        archetype->each_changed(*column, since, [&](std::size_t first, std::size_t last) {
          visit(archetype->entities().subspan(first, last - first),
                static_cast<const T*>(column->data()) + first);
        });
      }
    }
  }

  /// Moves `cursor` to the present, and returns where it was.
  Version advance(ChangeCursor& cursor) {
    return std::exchange(cursor.seen, now_.fetch_add(1, std::memory_order_relaxed));
  }

  /// Calls `hook` just after an entity gains a `T`, by any create or add, but not by `restore`. It
  /// may read and edit, but makes no structural change.
  template <class T>
  void on_add(Hook hook) {
    add_hook(add_hooks_[index_of<T>()], std::move(hook));
  }
  /// The same, just before an entity loses a `T`.
  template <class T>
  void on_remove(Hook hook) {
    add_hook(remove_hooks_[index_of<T>()], std::move(hook));
  }

  /// In the order in which they came to be, for code that works on every component alike.
  [[nodiscard]] std::span<const std::unique_ptr<Archetype>> archetypes() const {
    return archetypes_;
  }
  [[nodiscard]] std::span<const Instance> resources() const { return resources_; }

  /// Writes everything that decides the world's future: values, row order, and the next handles.
  void save(ByteWriter& out) const;
  /// Replaces the world with what `save` wrote; every component then counts as changed. If the data
  /// is damaged, `in` is rejected and the world is left empty.
  void restore(ByteReader& in);

 private:
  template <class... Terms>
  friend class Query;

  struct IndexSlot {
    std::uint64_t type_id = 0;
    ComponentIndex index = 0;
  };

  struct Cell {
    Column* column;
    std::uint32_t row;
  };

  /// Remembers the archetype of a list of types, by the sum of their ids.
  struct Shortcut {
    std::uint64_t key = 0;
    Archetype* archetype = nullptr;
  };

  /// Counts the visits in progress, during which a structural change is a bug.
  class Visiting {
   public:
    explicit Visiting(World& world) : count_(world.visits_) { ++count_; }
    Visiting(const Visiting&) = delete;
    Visiting& operator=(const Visiting&) = delete;
    ~Visiting() { --count_; }

   private:
    std::atomic<int>& count_;
  };

  [[nodiscard]] Version now() const { return now_.load(std::memory_order_relaxed); }
  void expect_free_to_change() const {
    WritePermit::expect_structural_change();
    HELIO_ASSERT(visits_.load(std::memory_order_relaxed) == 0,
                 "an entity or component was added or removed during a visit");
  }

  /// With an id known at compile time, this is nearly always one load and one comparison.
  [[nodiscard]] ComponentIndex index_of(std::uint64_t id) const {
    const IndexSlot& slot = index_slots_[id % index_slots_.size()];
    return slot.type_id == id ? slot.index : search_index(id);
  }
  template <class T>
  [[nodiscard]] ComponentIndex index_of() const {
    return index_of(type_id<std::remove_const_t<T>>);
  }
  [[nodiscard, gnu::cold]] ComponentIndex search_index(std::uint64_t id) const;
  /// The slot that has this type, or the empty one where it would go.
  [[nodiscard]] std::size_t slot_for(std::uint64_t id) const;

  [[nodiscard]] Archetype& archetype_of(Entity entity) const {
    HELIO_ASSERT(alive(entity), "a component was added to an entity that is gone");
    return *tables_[slots_[entity].table];
  }
  [[nodiscard]] Cell locate(Entity entity, ComponentIndex component) const {
    const EntitySlots::Slot* const slot = slots_.find(entity);
    return slot != nullptr ? Cell{tables_[slot->table]->find(component), slot->row} : Cell{};
  }
  [[nodiscard]] void* write(Entity entity, ComponentIndex component) {
    const auto [column, row] = locate(entity, component);
    if (column == nullptr) {
      return nullptr;
    }
    WritePermit::expect_write(column->type());
    column->written().mark(row, now());
    return column->at(row);
  }
  template <class T>
  [[nodiscard]] T* values_of(Archetype& archetype) const {
    return static_cast<T*>(archetype.find(index_of<T>())->data());
  }

  template <class... Terms>
  [[nodiscard]] Filter filter_of() const {
    Filter filter;
    [[maybe_unused]] const auto enter = [&]<class Term>(Term) {
      if constexpr (Term::presence != detail::Presence::Optional) {
        (Term::presence == detail::Presence::Required ? filter.required : filter.excluded)
            .set(index_of<typename Term::Component>());
      }
    };
    (enter(detail::Term<Terms>()), ...);
    return filter;
  }
  /// Calls `mark(Stamps&)` for each of the archetype's columns that the terms write.
  template <class... Terms>
  void mark_written(Archetype& archetype, auto&& mark) const {
    [[maybe_unused]] const auto mark_term = [&]<class Term>(Term) {
      if constexpr (Term::written) {
        if (Column* const column = archetype.find(index_of<typename Term::Component>())) {
          WritePermit::expect_write(column->type());
          mark(column->written());
        }
      }
    };
    (mark_term(detail::Term<Terms>()), ...);
  }
  template <class... Terms>
  void visit_rows(const Archetype& archetype, std::size_t begin, std::size_t end, auto& visit,
                  auto&... first) const {
    detail::RowLoopOf<Terms...>::run(
        archetype.entities().data(), begin, end,
        [&]<class Term>(Term) { return archetype.find(index_of<typename Term::Component>()); },
        visit, first...);
  }

  template <class... Components>
  Archetype& archetype_with() {
    constexpr std::uint64_t key = (1 + ... + type_id<Components>);
    Shortcut& shortcut = shortcuts_[key % shortcuts_.size()];
    if (shortcut.key != key) [[unlikely]] {
      shortcut = {key, &archetype_for(filter_of<Components...>().required)};
      HELIO_ASSERT(shortcut.archetype->columns().size() == sizeof...(Components),
                   "a component was given twice");
    }
    return *shortcut.archetype;
  }
  Archetype& archetype_for(Types components);
  Archetype& archetype_for(const ComponentSet& components);
  Archetype& neighbour(Archetype& archetype, ComponentIndex component);

  // The caller of these constructs the new values, and then announces them.
  Entity add_row(Archetype& archetype) {
    expect_free_to_change();
    const Entity entity =
        slots_.take(archetype.table_, static_cast<std::uint32_t>(archetype.size()));
    archetype.add_row(entity, now());
    return entity;
  }
  /// Returns the first.
  std::size_t add_rows(Archetype& archetype, std::size_t count);
  /// Adds the component if the entity lacks it, and returns its place; otherwise removes it.
  void* toggle(Entity entity, Archetype& from, ComponentIndex component);
  /// The same for every entity of an archetype. Returns where they are now: the last rows.
  Archetype& toggle_all(Archetype& from, ComponentIndex component);

  void remove_at(Entity entity, ComponentIndex component) {
    const EntitySlots::Slot* const slot = slots_.find(entity);
    Archetype& archetype = slot != nullptr ? *tables_[slot->table] : nowhere_;
    if (archetype.find(component) == nullptr) {
      return;
    }
    if (archetype.remove_hooked_) {
      run_hooks(remove_hooks_[component], {&entity, 1});
    }
    toggle(entity, archetype, component);
  }
  void remove_row(EntitySlots::Slot slot);
  void destroy_all(Archetype& archetype);

  void add_hook(std::vector<Hook>& hooks, Hook hook);
  void note_hooks(Archetype& archetype) const;
  void announce_rows(const Archetype& archetype, std::size_t first) {
    if (archetype.add_hooked_) {
      run_hooks(add_hooks_, archetype, archetype.entities().subspan(first));
    }
  }
  void run_hooks(const std::vector<Hook>& hooks, std::span<const Entity> entities) {
    if (!hooks.empty()) {
      call_hooks(hooks, entities);
    }
  }
  /// Those of each of the archetype's components.
  void run_hooks(std::span<const std::vector<Hook>> hooks, const Archetype& archetype,
                 std::span<const Entity> entities);
  void call_hooks(std::span<const Hook> hooks, std::span<const Entity> entities);

  void restore_archetype(ByteReader& in);
  void clear();

  EntitySlots slots_;
  /// By `Slot::table`. The first has no columns and no rows, so that a dead entity has nothing.
  std::vector<Archetype*> tables_;
  std::atomic<Version> now_ = 1;
  std::atomic<int> visits_ = 0;
  std::vector<std::vector<Hook>> add_hooks_;  ///< By component, as the next.
  std::vector<std::vector<Hook>> remove_hooks_;
  std::array<Shortcut, 64> shortcuts_{};
  std::array<IndexSlot, 1024> index_slots_{};

  std::vector<const Type*> types_;
  std::vector<Instance> resources_;
  std::vector<std::unique_ptr<Archetype>> archetypes_;
  std::unordered_map<ComponentSet, Archetype*> archetype_by_set_;
  std::uint64_t clears_ = 0;  ///< Tells a query that the archetypes it knows are gone.
  Archetype nowhere_{{}, {}};
};

}  // namespace helio
