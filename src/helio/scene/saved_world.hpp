// The whole world, in a form that a player keeps: it holds what play has changed, by uid and by the
// names of fields, and is laid over whatever the content is when it is restored. So an update of
// the game reaches all that play left alone.
//
// Each of these is O(nodes of the scenes that are loaded), which for a streaming scene is all its
// cells.
#pragma once

#include "helio/scene/scene.hpp"

namespace helio {

/// It may be called during a tick. The error names what cannot be saved.
Result<Bytes> save_world(Scene& scene);

/// Whether `restore_world` can read the nodes, and has their scenes. It changes nothing.
Status check_saved_world(Scene& scene, ByteSpan saved);
/// Replaces every node, between ticks, and blocks while their assets load. After a failure the
/// simulation is as it was.
Status restore_world(Scene& scene, ByteSpan saved);

}  // namespace helio
