// What collides with what, in the forms that Jolt asks it: first of whole bodies, and then, where a
// body has several colliders, of each of those.
#pragma once

#include <algorithm>

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/SimShapeFilter.h>

#include "helio/physics/detail/bodies.hpp"
#include "helio/physics/queries.hpp"

namespace helio::detail {

/// For a step, on any thread. A body's group is its id.
class PairFilter final : public JPH::GroupFilter, public JPH::SimShapeFilter {
 public:
  explicit PairFilter(const Bodies& bodies) : bodies_(bodies) {}

  [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& one,
                                const JPH::CollisionGroup& other) const override;
  [[nodiscard]] bool ShouldCollide(const JPH::Body& one, const JPH::Shape* one_shape,
                                   const JPH::SubShapeID& one_piece, const JPH::Body& other,
                                   const JPH::Shape* other_shape,
                                   const JPH::SubShapeID& other_piece) const override;

 private:
  const Bodies& bodies_;
};

/// For a query, or for a character's walk. Give it to Jolt as both of its filters.
class PartSieve final : public JPH::BodyFilter, public JPH::ShapeFilter {
 public:
  PartSieve(const Bodies& bodies, const QueryFilter& filter) : bodies_(bodies), filter_(filter) {}
  PartSieve(const Bodies& bodies, const Body& character)
      : bodies_(bodies), character_(&character) {}

  [[nodiscard]] bool ShouldCollide(const JPH::BodyID& id) const override;
  [[nodiscard]] bool ShouldCollide(const JPH::Shape* shape,
                                   const JPH::SubShapeID& piece) const override;
  [[nodiscard]] bool ShouldCollide(const JPH::Shape* /*asking*/, const JPH::SubShapeID& /*its*/,
                                   const JPH::Shape* shape,
                                   const JPH::SubShapeID& piece) const override {
    return ShouldCollide(shape, piece);
  }

 private:
  [[nodiscard]] bool takes(Entity node, Layering layering) const;

  const Bodies& bodies_;
  QueryFilter filter_;
  const Body* character_ = nullptr;
};

/// Notes each body that is touched, and looks no further into it.
template <class Note>
class EachBodyOnce final : public JPH::CollideShapeCollector {
 public:
  explicit EachBodyOnce(Note note) : note_(note) {}

  void AddHit(const JPH::CollideShapeResult& hit) override {
    if (!ShouldEarlyOut()) {
      note_(hit.mBodyID2);
      ForceEarlyOut();
    }
  }
  void OnBodyEnd() override { ResetEarlyOutFraction(); }

 private:
  Note note_;
};

}  // namespace helio::detail
