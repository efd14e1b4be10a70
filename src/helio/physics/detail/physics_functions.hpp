#pragma once

#include "helio/physics/physics.hpp"

namespace helio::detail {

/// What scripts can call.
void declare_physics_functions(Registry& registry, Physics& physics);

}  // namespace helio::detail
