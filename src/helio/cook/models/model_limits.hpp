// How much a model may hold. A few bytes of a file can claim any count, or use one array many times
// over, so whatever is about to allocate by such a count asks here first.
#pragma once

#include <array>

#include "helio/core/error.hpp"
#include "helio/core/math.hpp"

namespace helio::cooking {

enum class Counted : std::uint8_t {
  Corners,      ///< Of triangles, lines and points.
  Vertices,     ///< Those that are read, and those of each copy that a node poses.
  Influences,   ///< Of a joint on a vertex.
  MorphDeltas,  ///< Vertices times morph targets.
  Keys,         ///< The numbers in all animation tracks.
  Placements,   ///< Of a primitive, by a node or an instance.
  Unpacked,     ///< Bytes that are decompressed or copied.
};

class Allowance {
 public:
  /// Each count is also limited in proportion to the bytes of the files that were read.
  void earn(std::size_t bytes) { bytes_ += bytes; }
  /// Counts `count * times` more.
  Status spend(Counted what, std::size_t count, std::size_t times = 1);

 private:
  std::size_t bytes_ = 0;
  std::array<std::size_t, 7> spent_{};
};

/// Whether a vertex may be there: near enough to its mesh's origin that no area overflows.
inline bool is_within_reach(Vec3 position) {
  return glm::all(glm::lessThan(glm::abs(position), Vec3(1e15F)));
}

}  // namespace helio::cooking
