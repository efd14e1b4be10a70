// One animated number of an FBX file. Assimp joins every curve's keys with straight lines, which is
// right only where an animation was baked.
#pragma once

#include "helio/cook/assimp/fbx_tree.hpp"

namespace helio::foreign {

class FbxCurve {
 public:
  /// From an `AnimationCurve`. A key that is out of order or not finite is passed over.
  FbxCurve(const FbxRecord& record, double seconds_in_tick);

  [[nodiscard]] bool empty() const { return keys_.empty(); }
  /// It must not be empty. Outside the keys, it has the nearest one's value.
  [[nodiscard]] double at(double time) const;
  /// Adds the times at which it changes course: none if it is level.
  void add_corners(std::vector<double>& times) const;

 private:
  /// With the shape of the curve from it to the next.
  struct Key {
    double time = 0;
    double value = 0;
    std::uint32_t flags = 0;
    std::array<double, 2> slopes{};  ///< Leaving it, and reaching the next.
    std::array<double, 2> reaches = {1.0 / 3,
                                     1.0 / 3};  ///< Of their handles, as shares of the gap.
  };

  static void read_shape(const FbxRecord& record, std::size_t shape, Key& key);
  [[nodiscard]] double automatic_slope(std::size_t index) const;

  std::vector<Key> keys_;
};

}  // namespace helio::foreign
