// What `helio edit` hands to the editor. That is a program of its own, so that `helio` links no
// widgets.
#pragma once

#include "helio/player/player.hpp"

namespace helio {

struct EditOptions {
  Path project;
  std::string scene;  ///< To open, by its path in the project. Empty for those that were open last.
  bool headless = false;
  Path script;
  Extent size;  ///< Empty for the size that it last had.
  bool validate = false;
  RenderQuality quality = RenderQuality::ByDevice;
  unsigned threads = 1;
  Path landmarks;  ///< Kept up to date with where the controls are. May be empty.
};

using EditorEntry = std::function<Status(const EditOptions&, const GameModules&, Log&)>;

}  // namespace helio
