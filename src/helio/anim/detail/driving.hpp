// What an animator does to the world: its property tracks, and its root motion.
#pragma once

#include "helio/anim/detail/root_motion.hpp"

namespace helio::detail {

/// A track whose node or component is not there is an error, after the rest are done.
Status drive_fields(Scene& scene, const Rig& rig, Entity node);

void apply_travel(Scene& scene, Entity node, const Travel& travel, float seconds);

}  // namespace helio::detail
