// Meshes and paths as debug lines, for a run and for the editor.
#pragma once

#include "helio/nav/components.hpp"
#include "helio/nav/graph.hpp"
#include "helio/scene/debug_lines.hpp"

namespace helio {

/// The tiles within 100 m of the eye, with their links.
void draw_mesh(DebugLines& lines, const NavGraph& graph, Vec3 eye);
/// From `from` through `points`, along the ground.
void draw_path(DebugLines& lines, const NavGraph& graph, Vec3 from,
               std::span<const Waypoint> points, bool complete);

}  // namespace helio
