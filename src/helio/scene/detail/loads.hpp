// The simulation's view of loading, which no disk can change.
//
// A load waits a fixed number of ticks, and then takes its share of the project's bytes a frame, by
// the sizes in the catalog. When its bytes are through it is done, and the tick blocks until they
// are really there. In live play that never blocks: a load that the disk is behind with is
// journaled as late, and stands still for that tick, in the replay too.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "helio/asset/asset_store.hpp"
#include "helio/scene/scenes.hpp"
#include "helio/sim/journal.hpp"

namespace helio::detail {

/// Never zero, and never used twice.
using LoadId = std::int64_t;

class Loads {
 public:
  static constexpr std::int32_t latency_ticks = 8;

  struct Request {
    std::vector<Guid> assets;
    std::string holder;
    Needed needed = Needed::ToSimulate;  ///< What makes it late.
    float priority = 0;
  };

  Loads(AssetStore& assets, Journal& journal);
  Loads(const Loads&) = delete;
  Loads& operator=(const Loads&) = delete;

  /// Its assets are held until it is dropped.
  LoadId request(Request request);
  /// Does nothing for zero.
  void drop(LoadId id);
  void set_priority(LoadId id, float priority);
  /// Takes it as far as another of the same assets has got.
  void catch_up(LoadId id, LoadId other);
  /// Makes it done now.
  void hurry(LoadId id);
  /// Call once a tick. O(those not done).
  void pace();

  [[nodiscard]] bool done(LoadId id) const { return !std::ranges::contains(pending_, id); }
  [[nodiscard]] double progress(LoadId id) const;
  /// Blocks until what the simulation needs of it is in memory.
  void wait(LoadId id) const;
  /// Whether all of it can be drawn. Not for the simulation.
  [[nodiscard]] bool can_show(LoadId id) const;
  [[nodiscard]] bool contains(LoadId id) const { return loads_.contains(id); }

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

  bool live = false;
  std::uint64_t late_count = 0;

 private:
  struct Load : Request {
    std::int32_t ticks_to_wait = latency_ticks;
    std::int64_t bytes = 1;  ///< Never zero.
    std::int64_t paced = 0;
    std::vector<AssetRef> refs;
  };

  void acquire(Load& load);
  void find_late(Journal& journal);

  AssetStore& assets_;
  std::map<LoadId, Load> loads_;
  LoadId last_id_ = 0;
  std::vector<LoadId> pending_;
  LoadsLate late_;  ///< In this tick.
};

}  // namespace helio::detail
