// Where an agent can go, by a flood fill over a fine grid. It shares nothing with the bake.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "helio/core/math.hpp"

namespace helio::testing {

/// The heights at which an agent's axis has ground and headroom, on two storeys. NaN for none.
using Storeys = std::function<std::array<float, 2>(float x, float z)>;

class Flood {
 public:
  static constexpr float spacing = 0.04F;

  /// Over the square from the origin to `side`.
  Flood(const Storeys& storeys, float side, float step_height);

  /// For each point, the number of its region; or 0 where an agent of this radius cannot stand.
  [[nodiscard]] std::vector<int> regions(float radius) const;
  [[nodiscard]] int size() const { return static_cast<int>(heights_.size()); }
  [[nodiscard]] Vec3 place_of(int point) const;

 private:
  int count_;
  std::vector<float> heights_;
  std::vector<std::array<int, 4>> neighbours_;  ///< -1 for none.
  std::vector<float> clearances_;               ///< Up to a metre.
};

}  // namespace helio::testing
