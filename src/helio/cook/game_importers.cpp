#include "helio/cook/game_importers.hpp"

namespace helio::cooking {

// Which importers there are is a fact about the program, so it is the linker that hands them in.
[[gnu::weak]] std::vector<Importer> game_importers() {
  return {};
}

}  // namespace helio::cooking
