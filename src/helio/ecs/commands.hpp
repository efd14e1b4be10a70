// Structural changes, written down during a visit and made afterwards, in the order written.
//
//   query.each([&](Entity bomb, const Fuse& fuse) {
//     if (fuse.seconds <= 0) {
//       commands.create(Blast{}, Position{fuse.at});
//       commands.destroy(bomb);
//     }
//   });
//   commands.apply(world);
//
// A command on an entity that is gone by its turn does nothing. A buffer keeps its memory, so it
// stops allocating once it has held its largest load. One thread writes to it at a time; see
// `fork`.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "helio/core/arena.hpp"
#include "helio/core/serialize.hpp"
#include "helio/ecs/world.hpp"

namespace helio {

class Commands {
 public:
  Commands() = default;
  Commands(const Commands&) = delete;
  Commands& operator=(const Commands&) = delete;
  ~Commands() { clear(); }

  /// Gives a stand-in, which the world does not know. Later commands of this buffer and its forks
  /// take it for the entity, also inside a component.
  template <class... Components>
  Entity create(Components... values) {
    const Entity stand_in{creations_++, stand_in_generation_};
    defer([this, ... values = std::move(values)](World& world) mutable {
      created_.push_back(world.create(resolved(std::move(values))...));
    });
    return stand_in;
  }

  void destroy(Entity entity) {
    defer([this, entity](World& world) { world.destroy(resolve(entity)); });
  }

  template <class T>
  void add(Entity entity, T value = {}) {
    defer([this, entity, value = std::move(value)](World& world) mutable {
      if (const Entity target = resolve(entity); world.alive(target)) {
        world.add(target, resolved(std::move(value)));
      }
    });
  }

  template <class T>
  void remove(Entity entity) {
    defer([this, entity](World& world) { world.remove<T>(resolve(entity)); });
  }

  /// Any other change, as `call(World&)`: a node is spawned and destroyed through `Scene`.
  template <class Call>
  void defer(Call call) {
    commands_.push_back({new (arena_.allocate(sizeof(Call), alignof(Call))) Call(std::move(call)),
                         [](void* stored, World* world) {
                           if (world != nullptr) {
                             (*static_cast<Call*>(stored))(*world);
                           }
                           static_cast<Call*>(stored)->~Call();
                         }});
  }

  /// Buffers for `count` pieces of parallel work. They are applied at this point, first to last, so
  /// the result does not depend on threads. The span lasts until the next `fork`.
  std::span<const std::unique_ptr<Commands>> fork(std::size_t count);

  /// Makes the changes, those that are written meanwhile included, and empties the buffer.
  void apply(World& world) { drain(&world); }
  /// Drops the changes.
  void clear() { drain(nullptr); }
  [[nodiscard]] bool empty() const { return commands_.empty(); }

 private:
  struct Command {
    void* call;
    /// Runs it if there is a world, and destroys it.
    void (*finish)(void* call, World* world);
  };

  void drain(World* world);
  [[nodiscard]] Entity resolve(Entity entity) const;
  template <class T>
  T resolved(T value) const {
    visit_entities(type_of<T>(), &value, [this](Entity& entity) { entity = resolve(entity); });
    return value;
  }

  std::vector<Command> commands_;
  Arena arena_;
  std::uint32_t creations_ = 0;
  std::vector<Entity> created_;  ///< By the index of their stand-ins.
  /// No live entity has an even generation. These count down from the top with each fork.
  std::uint32_t stand_in_generation_ = 0xfffffffe;
  const Commands* parent_ = nullptr;
  std::vector<std::unique_ptr<Commands>> forks_;
  std::size_t forks_in_use_ = 0;
};

}  // namespace helio
