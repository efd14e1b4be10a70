// Lays the panels out in the window, with the menus, the toolbar and the status line round them.
#pragma once

#include "helio/editor/panels/assets.hpp"
#include "helio/editor/panels/hierarchy.hpp"
#include "helio/editor/panels/inspector.hpp"
#include "helio/editor/panels/trays.hpp"
#include "helio/editor/panels/viewport.hpp"

namespace helio::editing {

class WindowFrame {
 public:
  explicit WindowFrame(Desk& desk) : desk_(desk) {}

  void draw();
  [[nodiscard]] Viewport& viewport() { return viewport_; }

 private:
  void draw_menus();
  void draw_scene();
  void draw_tabs();
  void draw_toolbar();
  void draw_timeline();
  void draw_tray();
  void draw_status();
  /// A button for an action: with words, or else with an icon.
  void tool(std::string_view name, const char* words, Icon icon = Icon::Node);

  Desk& desk_;
  Actions actions_{desk_};
  HierarchyPanel hierarchy_{desk_, actions_};
  Inspector inspector_{desk_};
  Viewport viewport_{desk_};
  AssetsPanel assets_{desk_};
  ConsolePanel console_{desk_};
  const Tab* shown_tab_ = nullptr;  ///< That the bar of tabs has as its current one.
};

}  // namespace helio::editing
