#pragma once

#include "helio/physics/detail/bodies.hpp"

namespace helio::detail {

/// Moves `walker` through one tick as `character` asks, and updates its `velocity` and `grounded`.
void move_character(Character& character, JPH::CharacterVirtual& walker, JoltWorld& jolt,
                    float seconds);

}  // namespace helio::detail
