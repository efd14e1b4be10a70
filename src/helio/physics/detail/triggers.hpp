// Triggers are not bodies in Jolt. Each asks what overlaps it, once a step, and events are the
// difference between two sorted lists. So enters and exits always pair up, sleep is no exit, and
// the order does not depend on threads.
#pragma once

#include <vector>

#include "helio/physics/detail/bodies.hpp"

namespace helio::detail {

class Triggers {
 public:
  /// O(triggers) queries.
  void update(Bodies& bodies, EventQueue& events, bool tell_of_stays);

  /// Calls `visit(Entity, Entity)` for each pair that overlaps.
  void each_pair(const auto& visit) const {
    for (const Overlap& overlap : overlaps_) {
      visit(overlap.trigger, overlap.visitor);
    }
  }

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  struct Overlap {
    Entity trigger;
    Entity visitor;

    /// Two triggers that sense each other's bodies are one pair.
    [[nodiscard]] std::pair<Entity, Entity> nodes() const { return std::minmax(trigger, visitor); }
  };

  std::vector<Overlap> overlaps_;  ///< Sorted.
  std::vector<Overlap> before_;    ///< Scratch.
};

}  // namespace helio::detail
