// Debug lines for the shapes that Jolt really has, where it has them. Presentation only.
#pragma once

#include "helio/physics/detail/joint_set.hpp"

namespace helio::detail {

/// Of the body that the node is or is a part of, and of its trigger and its joint; or, for null, of
/// all. Meshes and height fields are drawn only near the view.
void draw_outlines(const Bodies& bodies, const JointSet& joints, Entity node);

}  // namespace helio::detail
