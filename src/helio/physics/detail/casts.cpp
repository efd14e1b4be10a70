#include "helio/physics/detail/casts.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "helio/physics/detail/sieves.hpp"

namespace helio::detail {
namespace {

JPH::BodyID body_hit(const JPH::RayCastResult& hit) {
  return hit.mBodyID;
}

JPH::BodyID body_hit(const JPH::ShapeCastResult& hit) {
  return hit.mBodyID2;
}

/// Keeps the nearest hit, and of equals the one with the lowest ids.
template <class Collector>
class NearestHit final : public Collector {
 public:
  using Hit = Collector::ResultType;

  void AddHit(const Hit& found) override {
    const auto key = [](const Hit& result) {
      return std::tuple(result.mFraction, body_hit(result).GetIndex(),
                        result.mSubShapeID2.GetValue());
    };
    if (!hit || key(found) < key(*hit)) {
      hit = found;
      constexpr float room_for_equals = 1e-4F;
      this->UpdateEarlyOutFraction(
          std::min(this->GetEarlyOutFraction(), found.mFraction + room_for_equals));
    }
  }

  std::optional<Hit> hit;
};

template <class Hit>
RayHit describe_hit(const Bodies& bodies, const Hit& hit, JPH::Vec3 point, JPH::Vec3 normal,
                    Vec3 way) {
  const Body& body = bodies[body_hit(hit)];
  return {body.parts.empty() ? body.node : body.parts[body.part_at(hit.mSubShapeID2)].node,
          from_jolt(point), from_jolt(normal), hit.mFraction * glm::length(way), body.node};
}

/// Calls `use(const JPH::Shape&)` with the shape on the stack, so that a query allocates nothing.
Status with_shape(const QueryShape& query, auto use) {
  const auto lend = [&](const JPH::Shape& shape) {
    shape.SetEmbedded();
    use(shape);
    return Status();
  };
  const float half = query.height / 2;
  switch (query.shape) {
    case ColliderShape::Box:
      return lend(JPH::BoxShape(to_jolt(query.size / 2.0F), 0));
    case ColliderShape::Cylinder:
      return lend(JPH::CylinderShape(half, query.radius, 0));
    case ColliderShape::Capsule:
      return half > query.radius ? lend(JPH::CapsuleShape(half - query.radius, query.radius))
                                 : lend(JPH::SphereShape(query.radius));
    case ColliderShape::Sphere:
      return lend(JPH::SphereShape(query.radius));
    default:
      return fail("the shape must be a sphere, box, capsule or cylinder");
  }
}

Status check_reach(Vec3 point) {
  return in_range({.position = point}) ? Status()
                                       : fail("physics takes positions up to {}", max_distance);
}

JPH::RMat44 placed_at(const QueryShape& shape, Vec3 center) {
  return JPH::RMat44::sRotationTranslation(to_jolt(shape.rotation), to_jolt(center));
}

}  // namespace

std::optional<RayHit> cast_ray(const Bodies& bodies, Vec3 from, Vec3 to,
                               const QueryFilter& filter) {
  if (from == to) {
    return std::nullopt;
  }
  const PartSieve sieve(bodies, filter);
  const JPH::RRayCast ray(to_jolt(from), to_jolt(to - from));
  NearestHit<JPH::CastRayCollector> nearest;
  bodies.jolt().queries().CastRay(ray, {}, nearest, {}, {}, sieve, sieve);
  return nearest.hit.transform([&](const JPH::RayCastResult& hit) {
    const JPH::RVec3 point = ray.GetPointOnRay(hit.mFraction);
    const JPH::Vec3 normal =
        bodies.jolt().find(hit.mBodyID)->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point);
    return describe_hit(bodies, hit, point, normal, to - from);
  });
}

Result<std::optional<RayHit>> cast_shape(const Bodies& bodies, const QueryShape& shape, Vec3 from,
                                         Vec3 to, const QueryFilter& filter) {
  HELIO_TRY(check_reach(from));
  HELIO_TRY(check_reach(to));
  const PartSieve sieve(bodies, filter);
  NearestHit<JPH::CastShapeCollector> nearest;
  HELIO_TRY(with_shape(shape, [&](const JPH::Shape& moving) {
    if (from != to) {
      const JPH::RShapeCast cast(&moving, JPH::Vec3::sOne(), placed_at(shape, from),
                                 to_jolt(to - from));
      JPH::ShapeCastSettings settings;
      settings.mReturnDeepestPoint = true;  // For a normal where it starts inside something.
      settings.mUseShrunkenShapeAndConvexRadius = true;  // Exact, for a sphere or a capsule.
      bodies.jolt().queries().CastShape(cast, settings, to_jolt(from), nearest, {}, {}, sieve,
                                        sieve);
    }
  }));
  return nearest.hit.transform([&](const JPH::ShapeCastResult& hit) {
    const JPH::Vec3 inwards = hit.mPenetrationAxis.NormalizedOr(to_jolt(glm::normalize(to - from)));
    return describe_hit(bodies, hit, to_jolt(from) + hit.mContactPointOn2, -inwards, to - from);
  });
}

Status find_overlaps(const Bodies& bodies, const QueryShape& shape, Vec3 center,
                     const QueryFilter& filter, std::vector<Entity>& found) {
  HELIO_TRY(check_reach(center));
  found.clear();
  const PartSieve sieve(bodies, filter);
  EachBodyOnce touched([&](JPH::BodyID id) { found.push_back(bodies[id].node); });
  HELIO_TRY(with_shape(shape, [&](const JPH::Shape& region) {
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    bodies.jolt().queries().CollideShape(&region, JPH::Vec3::sOne(), placed_at(shape, center),
                                         settings, to_jolt(center), touched, {}, {}, sieve, sieve);
  }));
  std::ranges::sort(found);
  return {};
}

}  // namespace helio::detail
