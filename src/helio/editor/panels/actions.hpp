// Everything that can be asked for by name. The menus, the shortcuts and the palette are all made
// from this one list.
#pragma once

#include "helio/editor/panels/desk.hpp"

namespace helio::editing {

struct Action {
  std::string_view menu;
  std::string name;
  std::vector<ImGuiKeyChord> keys;  ///< The first is the one that is shown.
  std::function<void()> run;
  std::function<bool()> enabled;  ///< Empty for always.
  std::function<bool()> checked;  ///< Empty for one that is no switch.
  bool after_gap = false;

  [[nodiscard]] bool available() const { return !enabled || enabled(); }
};

class Actions {
 public:
  explicit Actions(Desk& desk);

  [[nodiscard]] std::span<const Action> all() const { return all_; }
  [[nodiscard]] const Action& named(std::string_view name) const;
  /// Runs those whose keys were pressed in this frame.
  void take_shortcuts() const;
  /// As items of the menu or popup that is open.
  void draw_menu(std::string_view menu) const;

 private:
  Desk& desk_;
  std::vector<Action> all_;
};

/// Such as "Ctrl+Shift+Z". Empty if it has none.
std::string shortcut_of(const Action& action);

// file_actions.cpp.
/// It asks first if there is unsaved work.
void ask_to_close(Desk& desk, Tab& tab);
std::vector<Action> file_actions(Desk& desk);
// edit_actions.cpp.
std::vector<Action> edit_actions(Desk& desk);
std::vector<Action> add_actions(Desk& desk);
// view_actions.cpp.
std::vector<Action> view_actions(Desk& desk);
std::vector<Action> play_actions(Desk& desk);

}  // namespace helio::editing
