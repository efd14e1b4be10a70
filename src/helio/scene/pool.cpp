#include "helio/scene/pool.hpp"

#include <algorithm>

namespace helio {
namespace {

bool is_root_of_copy(const Node& node) {
  return node.pool && node.place_in_spawn == 0;
}

/// Before the copy's scripts run, so that they find the pool as it is.
void enter_copy(Scene& scene, Entity copy) {
  Pool& pool = *scene.world().edit<Pool>(scene.world().get<Node>(copy)->pool);
  if (std::ssize(pool.taken) >= 2 * std::max(pool.size, pool.out)) {
    std::erase_if(pool.taken, [&](Entity earlier) { return !scene.valid(earlier); });
    pool.oldest = 0;
  }
  pool.taken.push_back(copy);
  ++pool.out;
}

}  // namespace

void describe(Description<WhenEmpty>& type) {
  type.choices({"reuse_oldest", "nothing", "grow"});
}

void describe(Description<Pool>& type) {
  type.doc("Keeps room for some copies of a prefab, to take and give back with no allocation.")
      .field("prefab", &Pool::prefab, "What it holds.", {.asset_type = asset_type::scene})
      .field("size", &Pool::size, "How many copies may be out at once.", {.min = 1, .max = 100'000})
      .field("when_empty", &Pool::when_empty,
             "What `take` does when all are out: takes back the oldest, gives nil, or goes over.")
      .field("out", &Pool::out, {}, {.hidden = true})
      .field("taken", &Pool::taken, {}, {.hidden = true})
      .field("oldest", &Pool::oldest, {}, {.hidden = true});
}

Result<Entity> take_from_pool(Scene& scene, Entity owner, const SpawnOptions& options) {
  if (const Pool& pool = *scene.world().get<Pool>(owner);
      pool.out >= pool.size && pool.when_empty == WhenEmpty::Nothing) {
    return Entity();
  }
  const Entity copy =
      HELIO_TRY(scene.spawn(scene.world().get<Pool>(owner)->prefab, options, owner));
  // Only now, so that a take which fails costs no copy. Scripts have run, and may have removed it.
  Pool* const pool = scene.world().edit<Pool>(owner);
  while (pool != nullptr && pool->when_empty == WhenEmpty::ReuseOldest && pool->out > pool->size &&
         pool->oldest < std::ssize(pool->taken)) {
    scene.destroy(pool->taken[pool->oldest++]);
  }
  return copy;
}

Status give_back_to_pool(Scene& scene, Entity owner, Entity copy) {
  const Node* const node = scene.world().get<Node>(copy);
  if (node == nullptr || node->pool != owner || !is_root_of_copy(*node)) {
    return fail("the node was not taken from this pool");
  }
  scene.destroy(copy);
  return {};
}

void declare_pools(Registry& registry, Scene& scene) {
  registry.component<Pool>();
  registry.method("Pool", "take", "As `world.spawn`; the copy's scripts also get `on_take`.",
                  {"options"}, [&scene](Entity self, const SpawnOptions& options) {
                    return take_from_pool(scene, self, options);
                  });
  registry.method(
      "Pool", "give_back", "As `copy:destroy()`. Either way its scripts also get `on_return`.",
      {"copy"},
      [&scene](Entity self, Entity copy) { return give_back_to_pool(scene, self, copy); });
  registry.property("Pool", "left", "How many copies are not out.", [&scene](Entity self) {
    const Pool& pool = *scene.world().get<Pool>(self);
    return std::max(pool.size - pool.out, 0);
  });
}

void start_pools(Scene& scene) {
  scene.on_created([&scene](const NewNodes& created) -> Status {
    if (created.root && scene.world().get<Node>(created.root)->pool) {
      enter_copy(scene, created.root);
    }
    for (const Entity node : created.nodes) {
      if (Pool* const pool = scene.world().edit<Pool>(node)) {
        if (created.how == Appearance::Woken) {  // Copies may have come back meanwhile.
          pool->out = static_cast<std::int32_t>(
              std::ranges::count_if(pool->taken, [&](Entity copy) { return scene.valid(copy); }));
        }
        pool->taken.reserve(2 * pool->size + 2);
        if (const Status room = scene.make_room(pool->prefab, pool->size); !room) {
          return Failure(scene.fault_in(node, "Pool.prefab: " + room.error().describe()));
        }
      }
    }
    return {};
  });
}

void note_destroyed_for_pools(World& world, const Node& node) {
  if (Pool* const pool = is_root_of_copy(node) ? world.edit<Pool>(node.pool) : nullptr) {
    pool->out = std::max(pool->out - 1, 0);  // The component may be newer than the copy.
  }
}

}  // namespace helio
