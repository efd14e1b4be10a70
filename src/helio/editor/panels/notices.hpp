// What interrupts: questions, the palette, and word that a scene's file needs a decision.
#pragma once

#include "helio/editor/panels/actions.hpp"

namespace helio::editing {

/// The first of `Desk::prompts`. It also offers back the work that a crash left.
void draw_prompts(Desk& desk);
void draw_palette(Desk& desk, const Actions& actions);
/// A change on disk, and the conflicts of a merge.
void draw_file_notices(Desk& desk, Tab& tab);

}  // namespace helio::editing
