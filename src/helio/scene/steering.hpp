#pragma once

#include <string_view>

namespace helio::scene_system {

/// PostUpdate, first: agents have been steered before this, and animation goes after it.
inline constexpr std::string_view steered = "scene.steered";

}  // namespace helio::scene_system
