// What scripts can call to change the picture: lines, particles, shaders' values and the display.
#pragma once

#include "helio/scene/scene.hpp"

namespace helio::detail {

void declare_visual_functions(Registry& registry, Scene& scene);

}  // namespace helio::detail
