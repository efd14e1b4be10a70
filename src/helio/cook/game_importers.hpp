// What a game with importers of its own defines: see `IMPORTERS` in `helio_add_game`.
#pragma once

#include "helio/cook/importer.hpp"

namespace helio::cooking {

/// They come before the engine's own, so one may take over an extension, or a file by its path.
std::vector<Importer> game_importers();

}  // namespace helio::cooking
