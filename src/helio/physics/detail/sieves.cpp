#include "helio/physics/detail/sieves.hpp"

namespace helio::detail {
namespace {

bool bodies_meet(const Body& one, const Body& other) {
  return one.layering.meets(other.layering) && one.carrier != other.node &&
         other.carrier != one.node && !std::ranges::contains(one.apart, other.node);
}

/// Jolt asks about a compound as a whole, before it asks about each part.
bool is_whole(const Body& body, const JPH::Shape* shape) {
  return !body.is_compound() || shape == body.shape;
}

Layering layering_at(const Body& body, const JPH::Shape* shape, const JPH::SubShapeID& piece) {
  return is_whole(body, shape) ? body.layering : body.part_layering[body.part_at(piece)];
}

}  // namespace

bool PairFilter::CanCollide(const JPH::CollisionGroup& one,
                            const JPH::CollisionGroup& other) const {
  return bodies_meet(bodies_[JPH::BodyID(one.GetGroupID())],
                     bodies_[JPH::BodyID(other.GetGroupID())]);
}

bool PairFilter::ShouldCollide(const JPH::Body& one, const JPH::Shape* one_shape,
                               const JPH::SubShapeID& one_piece, const JPH::Body& other,
                               const JPH::Shape* other_shape,
                               const JPH::SubShapeID& other_piece) const {
  return ((one.GetUserData() | other.GetUserData()) & body_flag::mixed_layers) == 0 ||
         layering_at(bodies_[one.GetID()], one_shape, one_piece)
             .meets(layering_at(bodies_[other.GetID()], other_shape, other_piece));
}

bool PartSieve::ShouldCollide(const JPH::BodyID& id) const {
  const Body& body = bodies_[id];
  if (character_ != nullptr) {
    return bodies_meet(*character_, body);
  }
  return takes(body.node, body.layering) && (!body.carrier || body.carrier != filter_.ignore) &&
         (body.parts.size() != 1 || takes(body.parts.front().node, body.layering));
}

bool PartSieve::ShouldCollide(const JPH::Shape* shape, const JPH::SubShapeID& piece) const {
  if (mBodyID2.IsInvalid() || is_whole(bodies_[mBodyID2], shape)) {
    return true;
  }
  const Body& body = bodies_[mBodyID2];
  const std::size_t part = body.part_at(piece);
  return takes(body.parts[part].node, body.part_layering[part]);
}

bool PartSieve::takes(Entity node, Layering layering) const {
  return character_ != nullptr ? character_->layering.meets(layering)
                               : (layering.layer & filter_.mask) != 0 && node != filter_.ignore &&
                                     bodies_.scene().active(node);
}

}  // namespace helio::detail
