// Jolt's shapes, from colliders.
#pragma once

#include <map>

#include "helio/asset/asset_store.hpp"
#include "helio/physics/components.hpp"
#include "helio/physics/detail/jolt.hpp"

namespace helio::detail {

class Shapes {
 public:
  /// While it lives, the store makes models into shapes as it loads them.
  explicit Shapes(AssetStore& assets);
  Shapes(const Shapes&) = delete;
  Shapes& operator=(const Shapes&) = delete;
  ~Shapes();

  /// In the node's space, with `scale` applied. Round shapes stay round, and take the larger scale.
  /// Null if its model is missing or damaged, which is a fault in the log.
  Result<JPH::ShapeRefC> of(const Collider& collider, Vec3 scale);
  /// With the feet at the origin.
  static Result<JPH::ShapeRefC> of(const Character& character);
  /// Keeps the shape of the collider's model, if it has one, in memory. It must not outlive this.
  std::shared_ptr<AssetRef> hold(const Collider& collider);

 private:
  Result<JPH::ShapeRefC> centred(const Collider& collider, Vec3 scale);
  Result<JPH::ShapeRefC> of_model(Need need);

  AssetStore& assets_;
  std::map<Need, std::weak_ptr<AssetRef>> held_;
};

}  // namespace helio::detail
