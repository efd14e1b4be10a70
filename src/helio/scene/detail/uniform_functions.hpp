#pragma once

#include "helio/scene/scene.hpp"

namespace helio::detail {

/// `get` and `set` of `Materials` and `PostProcess`. They go by the cooked material and shader, not
/// by the renderer, so they answer alike in every run.
void declare_uniform_functions(Registry& registry, Scene& scene);

}  // namespace helio::detail
