// How the editor was left, which each clone keeps for itself in `.helio`. Lengths are in the
// desktop's units, not in pixels.
#pragma once

#include "helio/editor/gizmo.hpp"
#include "helio/editor/workspace.hpp"

namespace helio::editing {

struct KeptTab {
  std::string path;
  std::optional<Eye> eye;
  Uids hidden;
  Uids locked;
};

struct Layout {
  Vec2 window{1400, 850};
  float left = 250;
  float right = 340;
  float bottom = 230;
  float zoom = 1;  ///< Of the whole UI.
  Tool tool = Tool::Move;
  bool local = false;
  bool snaps = false;
  float snap_metres = 0.5F;
  float snap_degrees = 15;
  float snap_scale = 0.25F;
  bool grid = true;
  bool icons = true;
  bool colliders = false;
  bool navigation = false;
  std::vector<KeptTab> tabs;  ///< The current one is last.
};

/// The defaults, if there is none that can be read.
Layout read_layout(const Path& project);
/// With the workspace's tabs.
Status write_layout(Layout layout, const Workspace& workspace);
/// Those that are still there.
void reopen_tabs(const Layout& layout, Workspace& workspace);

}  // namespace helio::editing
