// A fixed number of copies of a prefab, to take and give back: bullets, sparks, coins.
//
// What is kept between uses is the memory: rows, handles' slots, names and matrices, all set aside
// when the pool is made. A take writes the prefab into it afresh. So nothing of one use can reach
// the next, whatever was done to the copy, and a handle from an earlier use is stale.
#pragma once

#include "helio/scene/scene.hpp"

namespace helio {

enum class WhenEmpty : std::uint8_t { ReuseOldest, Nothing, Grow };

struct Pool {
  Guid prefab;
  std::int32_t size = 16;
  WhenEmpty when_empty = WhenEmpty::ReuseOldest;
  std::int32_t out = 0;
  std::vector<Entity> taken;  ///< Oldest first. Some have been given back.
  std::int32_t oldest = 0;    ///< All of `taken` before this have.
};

void describe(Description<WhenEmpty>& type);
void describe(Description<Pool>& type);

/// Null if the pool, which is `owner`'s, is empty and gives nothing. O(prefab), amortised.
Result<Entity> take_from_pool(Scene& scene, Entity owner, const SpawnOptions& options);
/// Destroying a copy gives it back too; this also checks where it is from.
Status give_back_to_pool(Scene& scene, Entity owner, Entity copy);

// For `Scene`.
void declare_pools(Registry& registry, Scene& scene);
void start_pools(Scene& scene);
void note_destroyed_for_pools(World& world, const Node& node);

}  // namespace helio
