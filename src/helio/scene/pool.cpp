#include "helio/scene/pool.hpp"

#include <algorithm>

namespace helio {
namespace {

std::int32_t copies_left(const Scene& scene, Entity owner) {
  const Pool& pool = *scene.world().get<Pool>(owner);
  const auto out =
      std::ranges::count_if(pool.taken, [&](Entity copy) { return scene.valid(copy); });
  return std::max(pool.size - static_cast<std::int32_t>(out), 0);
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
      .field("taken", &Pool::taken, {}, {.hidden = true});
}

Result<Entity> take_from_pool(Scene& scene, Entity owner, const SpawnOptions& options) {
  Pool& pool = *scene.world().edit<Pool>(owner);
  if (std::ssize(pool.taken) >= pool.size) {
    std::erase_if(pool.taken, [&](Entity copy) { return !scene.valid(copy); });
  }
  const bool empty = std::ssize(pool.taken) >= pool.size;
  if (empty && pool.when_empty == WhenEmpty::Nothing) {
    return Entity();
  }
  const Entity oldest =
      empty && pool.when_empty == WhenEmpty::ReuseOldest ? pool.taken.front() : Entity();
  scene.destroy(oldest);
  const Entity copy = HELIO_TRY(scene.spawn(pool.prefab, options, /*pooled=*/true));
  if (Pool* const now = scene.world().edit<Pool>(owner)) {  // The copy's scripts have run.
    std::erase(now->taken, oldest);
    now->taken.push_back(copy);
  }
  return copy;
}

Status give_back_to_pool(Scene& scene, Entity owner, Entity copy) {
  if (!std::ranges::contains(scene.world().get<Pool>(owner)->taken, copy)) {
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
  registry.property("Pool", "left", "How many copies are not out.",
                    [&scene](Entity self) { return copies_left(scene, self); });
}

void start_pools(Scene& scene) {
  scene.on_created([&scene](const NewNodes& created) -> Status {
    for (const Entity node : created.nodes) {
      if (Pool* const pool = scene.world().edit<Pool>(node)) {
        pool->taken.reserve(pool->size);
        if (const Status room = scene.make_room(pool->prefab, pool->size); !room) {
          return Failure(scene.fault_in(node, "Pool.prefab: " + room.error().describe()));
        }
      }
    }
    return {};
  });
}

}  // namespace helio
