// What a world's obstacles, areas and links come to, as a `NavGraph` takes them.
#pragma once

#include "helio/nav/graph.hpp"
#include "helio/scene/scene.hpp"

namespace helio {

// Each replaces the list, with the active nodes where they are now. O(those nodes).
void gather_cuts(Scene& scene, std::vector<NavCut>& cuts);
void gather_jumps(Scene& scene, std::string_view mesh, std::vector<NavJump>& jumps);

}  // namespace helio
