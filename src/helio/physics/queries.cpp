#include "helio/physics/queries.hpp"

namespace helio {

void describe(Description<RayOptions>& type) {
  type.field("ignore", &RayOptions::ignore, "A collider, or a whole body, that is passed over.")
      .field("mask", &RayOptions::mask,
             "The layers to look at; `!name` leaves one out. Empty means all.");
}

void describe(Description<QueryShape>& type) {
  constexpr FieldOptions extent{.min = 0.001, .max = 100'000, .unit = "m"};
  type.field("shape", &QueryShape::shape, "`sphere`, `box`, `capsule` or `cylinder`.")
      .field("size", &QueryShape::size, "The full extents of a box.", extent)
      .field("radius", &QueryShape::radius, "Of a sphere, capsule or cylinder.", extent)
      .field("height", &QueryShape::height, "Of a capsule or cylinder, from end to end.", extent)
      .field("rotation", &QueryShape::rotation, "Unturned, round shapes stand along Y.");
}

void describe(Description<RayHit>& type) {
  type.field("entity", &RayHit::entity, "The node whose collider or character was hit.")
      .field("point", &RayHit::point, "In the world.")
      .field("normal", &RayHit::normal, "Out of the surface, of length 1.")
      .field("distance", &RayHit::distance, "How far the ray or the shape went.", {.unit = "m"})
      .field("body", &RayHit::body, "The body that the collider is a part of, or else `entity`.");
}

}  // namespace helio
