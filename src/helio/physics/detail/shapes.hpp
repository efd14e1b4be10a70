// Jolt's shapes, from colliders.
#pragma once

#include <array>
#include <map>
#include <span>
#include <tuple>

#include "helio/asset/asset_store.hpp"
#include "helio/physics/components.hpp"
#include "helio/physics/detail/jolt.hpp"

namespace helio::detail {

/// A node that shrinks to nothing keeps a speck of a shape.
Vec3 with_some_size(Vec3 scale);

struct PlacedShape {
  JPH::ShapeRefC shape;
  Pose pose;  ///< The shape has its scale already.
};

class Shapes {
 public:
  /// While it lives, the store makes models into shapes as it loads them.
  explicit Shapes(AssetStore& assets);
  Shapes(const Shapes&) = delete;
  Shapes& operator=(const Shapes&) = delete;
  ~Shapes();

  /// In the node's space, with `scale` applied. Round shapes stay round, and take the larger scale.
  /// `asset` is the model or table that it is made from. Null if that model is missing or damaged,
  /// which is a fault in the log.
  Result<JPH::ShapeRefC> of(const Collider& collider, Guid asset, Vec3 scale);
  /// With the feet at the origin.
  static Result<JPH::ShapeRefC> of(const Character& character);
  /// Of two or more, a compound whose user data are their indices.
  static Result<JPH::ShapeRefC> joined(std::span<const PlacedShape> parts);
  /// Keeps the shape that a collider makes of a model in memory. It must not outlive this.
  std::shared_ptr<AssetRef> hold(const Collider& collider, Guid model);

 private:
  Result<JPH::ShapeRefC> centred(const Collider& collider, Guid asset, Vec3 scale);
  Result<JPH::ShapeRefC> of_heights(Guid table, Vec3 size);
  Result<JPH::ShapeRefC> of_model(Need need);

  /// All that a shape with no asset depends on.
  using Sizes = std::tuple<ColliderShape, Vec3, float, float, Vec3, Vec3>;

  AssetStore& assets_;
  /// The last few of those, so that copies of a prefab share one.
  std::array<std::pair<Sizes, JPH::ShapeRefC>, 16> recent_;
  std::size_t oldest_ = 0;
  std::map<Need, std::weak_ptr<AssetRef>> held_;
};

}  // namespace helio::detail
