// Chooses the level of quality of each model and texture, so that all fit in memory.
//
// Each level has about half the resolution of the one before, so a thing looks as good at level
// n + 1 as it does at level n from half as far. One number, the reach, therefore sets them all: a
// thing is at the first level for which distance / 2^level is within it. Far things go down first.
//
// Nothing flickers. A thing changes level only when its distance is well past the boundary; and the
// reach shrinks when the room is full, but grows only while that leaves a good part of it free.
#pragma once

#include <cstdint>
#include <span>

namespace helio {

struct QualityChoice {
  std::span<const std::uint64_t> level_bytes;  ///< Not empty.
  float distance = 0;
  int level = 0;  ///< The last choice, which `plan` replaces.
};

class QualityPlan {
 public:
  /// Gives the bytes of the levels chosen, which pass `room` only if the lowest levels do. Unless
  /// it `may_grow`, the reach only shrinks. O(choices).
  std::int64_t plan(std::span<QualityChoice> choices, std::int64_t room, bool may_grow);
  /// Whether everything is at its best level, however far.
  [[nodiscard]] bool unlimited() const { return step_ == widest; }

 private:
  static constexpr int widest = 255;

  int step_ = widest;  ///< The reach, on a logarithmic scale.
};

}  // namespace helio
