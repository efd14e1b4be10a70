// How large a scene may be, with its prefabs expanded. Each is checked before any prefab is copied.
#pragma once

#include <cstddef>

namespace helio::cooking {

inline constexpr std::size_t max_scene_nodes = 5'000'000;
/// Of its text, if each prefab were written out where it is used.
inline constexpr std::size_t max_scene_bytes = std::size_t{4} << 30;
inline constexpr std::size_t max_prefab_depth = 32;

// A streaming scene's radii, in cells. The work of streaming grows with their squares.
inline constexpr float max_cells_to_unload = 32;
inline constexpr float max_cells_to_stand_in = 64;

}  // namespace helio::cooking
