// A node whose cell has gone to sleep cannot hear that its contacts and overlaps have ended. It
// hears when it wakes, before those begin again.
#pragma once

#include <map>

#include "helio/scene/scene.hpp"

namespace helio::detail {

class OwedExits {
 public:
  enum class Of : std::uint8_t { Trigger, Contact };

  /// Notes the pair for each of the two that is among `sleepers`, which are sorted.
  void add(Of kind, Entity one, Entity other, std::span<const Entity> sleepers);
  /// With no queue, they are dropped.
  void pay(std::span<const Entity> nodes, EventQueue* events);

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  std::multimap<Entity, std::pair<Entity, Of>> owed_;
};

}  // namespace helio::detail
