// Colliders as triangles, from the very shapes that bodies get. It needs no simulation.
#pragma once

#include <functional>
#include <memory>

#include "helio/core/bytes.hpp"
#include "helio/core/error.hpp"
#include "helio/physics/components.hpp"

namespace helio {

/// Gives the cooked data of a model or a table.
using ReadCooked = std::function<Result<Bytes>(Guid)>;

class ColliderSurfaces {
 public:
  explicit ColliderSurfaces(ReadCooked read);
  ColliderSurfaces(const ColliderSurfaces&) = delete;
  ColliderSurfaces& operator=(const ColliderSurfaces&) = delete;
  ~ColliderSurfaces();

  /// Appends three corners for each, in the world, counter-clockwise as seen from outside. `asset`
  /// is the model or table that it is made from; if that cannot be read, there are none.
  Status add_triangles(const Collider& collider, Guid asset, const Pose& pose,
                       std::vector<Vec3>& corners);

 private:
  struct Maker;

  std::unique_ptr<Maker> maker_;
};

}  // namespace helio
