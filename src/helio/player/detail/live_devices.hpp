// What a run in a window asks of its devices.
#pragma once

#include "helio/player/player.hpp"

namespace helio::detail {

/// The buffer and the latency come from the options, or else the player's settings, or else the
/// project.
Result<std::unique_ptr<AudioOutput>> open_speakers(const RunOptions& options, const Value& settings,
                                                   AssetStore& assets, Log& log);

/// Call after each frame. Gives the window the cursor and the text entry that the game now needs.
void follow_game(Window& window, Simulation& simulation);

Cursor cursor_for(Simulation& simulation);

}  // namespace helio::detail
