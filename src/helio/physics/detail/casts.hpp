// The queries of `Physics`. Jolt finds hits in no fixed order, so each sorts or breaks ties.
#pragma once

#include "helio/physics/detail/bodies.hpp"
#include "helio/physics/queries.hpp"

namespace helio::detail {

std::optional<RayHit> cast_ray(const Bodies& bodies, Vec3 from, Vec3 to, const QueryFilter& filter);
Result<std::optional<RayHit>> cast_shape(const Bodies& bodies, const QueryShape& shape, Vec3 from,
                                         Vec3 to, const QueryFilter& filter);
/// Replaces `found`.
Status find_overlaps(const Bodies& bodies, const QueryShape& shape, Vec3 center,
                     const QueryFilter& filter, std::vector<Entity>& found);

}  // namespace helio::detail
