// What the panels share. They only read while they draw: whatever changes a document is left for
// `finish_frame`, so no panel sees half of a change.
#pragma once

#include "helio/editor/layout.hpp"
#include "helio/editor/panels/controls.hpp"
#include "helio/editor/thumbnails.hpp"
#include "helio/editor/widgets.hpp"

namespace helio::editing {

/// A question that holds up all else.
struct Prompt {
  struct Answer {
    std::string label;
    std::function<Status(const std::string& typed)> act;  ///< May be empty.
  };

  std::string words;
  std::optional<std::string> typed;  ///< What a field starts with. None for no field.
  std::vector<Answer> answers;       ///< Enter gives the first, and Escape the last.
};

struct FrameTime {
  float processor_ms = 0;
  float whole_ms = 0;
};

/// Each is taken by the panel that it is meant for.
struct Requests {
  bool frame = false;
  bool rename = false;
  bool search = false;
  bool palette = false;
  std::string action;  ///< By its name. It is run once what is being typed has been entered.
  std::string reveal;  ///< A node, in the hierarchy.
  std::string tray;    ///< The name of a panel below the viewport.
};

struct Desk {
  /// An error is a warning in the console.
  void later(std::function<Status()> change) { waiting.push_back(std::move(change)); }
  /// The same, for a change to the current document and its selection.
  void edit(std::function<Status(const Context&, const Uids& selected)> change);
  /// Does what was left for later, and ends the gestures that are over.
  void finish_frame();
  void note_frame(Duration processor, Duration whole);

  /// Whether there is a document, and the game is not being played.
  [[nodiscard]] bool editing() const { return work.tab() != nullptr && work.playing() == nullptr; }
  [[nodiscard]] bool shows_game_camera() const {
    return work.run() != nullptr ? !editor_camera : game_camera;
  }
  /// Empty if no scene is open.
  [[nodiscard]] const Uids& selected() const;
  /// The inspector then shows them, and the hierarchy the last.
  void select(Uids uids);
  void select_asset(const std::string& path);
  /// Whether it, or a node above it, is locked.
  [[nodiscard]] bool is_locked(Entity node) const;

  Workspace& work;
  Gui& gui;
  Layout& layout;
  WidgetTable widgets;
  Thumbnails thumbnails;

  std::string asset;  ///< That the inspector shows in place of the selection. May be empty.
  std::string folder = "assets";  ///< That the assets panel shows.
  Requests requests;
  std::deque<Prompt> prompts;
  std::pair<std::string, int>
      popup_search;            ///< What is typed in the open list, and its marked line.
  bool game_camera = false;    ///< While editing.
  bool editor_camera = false;  ///< While playing.
  bool game_has_keys = false;
  bool dragging = false;  ///< In the viewport.
  bool quits = false;
  std::deque<FrameTime> frame_times;

  std::vector<std::function<Status()>> waiting;
  std::set<std::string> edited_settings;  ///< Files that are saved when the gesture ends.
};

}  // namespace helio::editing
