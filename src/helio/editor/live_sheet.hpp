// What the inspector shows of a node of the running game. None of it can be set.
#pragma once

#include "helio/document/sheet.hpp"
#include "helio/scene/scene.hpp"

namespace helio::editing {

/// Its components, and the state of its scripts.
Sheet live_sheet(Scene& scene, Entity node);

}  // namespace helio::editing
