// Boxes on a floor in Jolt alone, on its own thread pool, with the settings that helio gives it.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "helio/core/math.hpp"

namespace helio::bench {

class JoltBoxes {
 public:
  /// Boxes of one metre and one kilogram, above a floor of `floor_size` whose top is at Y = 0.
  /// Jolt's allocator and types are global, so start helio's physics first.
  JoltBoxes(std::span<const Vec3> positions, Vec3 floor_size, unsigned threads);
  ~JoltBoxes();

  /// By 1/60 s. False if Jolt ran out of room for contacts.
  bool step();
  [[nodiscard]] std::vector<Vec3> positions() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace helio::bench
