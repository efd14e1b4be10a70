// Chooses the level of quality of each model and texture, so that all fit in memory.
//
// Each level has about half the resolution of the one before, so a thing looks as good at level
// n + 1 as it does at level n from half as far. One number, the reach, therefore sets them all: a
// thing is at the first level for which distance / 2^level is within it. Far things go down first.
//
// Nothing flickers. A thing goes up only when its distance is well within the boundary, and down
// only when it is well past it and its room is needed. The reach shrinks when the room is full, but
// grows only while that leaves a good part of it free, and waits twice as long each time that it
// has had to go back.
#pragma once

#include <cstdint>
#include <span>

namespace helio {

struct QualityChoice {
  std::span<const std::uint64_t> level_bytes;  ///< Not empty.
  float distance = 0;
  int level = 0;  ///< The last choice, which `plan` replaces; for a new thing, its lowest.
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
  // In plans that may grow.
  int calm_ = 0;      ///< Since the room was last crowded.
  int patience_ = 1;  ///< How much calm it takes to grow.
  bool has_grown_ = false;
};

}  // namespace helio
