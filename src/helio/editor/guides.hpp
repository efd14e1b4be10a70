// The lines that help to place things. Each adds to the scene's debug lines.
#pragma once

#include "helio/editor/lens.hpp"

namespace helio::editing {

/// On the ground, round where the eye looks, as fine as suits its distance.
void draw_grid(Scene& scene, const Eye& eye);
/// A `Collider` or `Character`, from its numbers, since a stage has no bodies.
void draw_collider(Scene& scene, Entity node);
/// Those near a point.
void draw_colliders(Scene& scene, Vec3 near);
/// What a `Camera` sees, or how far a `Light` reaches.
void draw_reach(Scene& scene, Entity node);

}  // namespace helio::editing
