// Small controls that several panels share. Users' text is never a label or a format, in which
// ImGui would give `##` and `%` a meaning.
#pragma once

#include "helio/editor/panels/gui.hpp"

namespace helio::editing {

enum class Icon : std::uint8_t {
  Node,
  Cube,
  Prefab,
  Light,
  Camera,
  Sound,
  Folder,
  File,
  Eye,
  Lock,
  Closed,
  Open,
  Play,
  Pause,
  Step,
  Stop,
  Cross,
};

void draw_icon(Icon icon, Vec2 center, float size, ImU32 color);
/// Of a row of the UI, in pixels.
inline float em() {
  return ImGui::GetFontSize();
}

void label(std::string_view words, ImU32 color = ink::plain);
void wrapped(std::string_view words, ImU32 color = ink::plain);
/// Cut short, if need be, at `width`.
void draw_words(std::string_view words, Vec2 at, float width, ImU32 color = ink::plain);
/// For the last item.
void tooltip(std::string_view words);

/// A line of a list. Says whether it was clicked.
bool list_item(std::string_view words, bool selected, ImU32 color = ink::plain,
               ImGuiSelectableFlags flags = 0);
/// A button that is lit while it is `on`.
bool toggle_button(const char* words, bool on);
bool icon_button(const char* id, Icon icon, bool on = false);
/// A field whose text counts once it is left, or Enter is pressed. Says whether it then changed.
bool committed_text(const char* hint, std::string& words);
/// It takes the keys as its popup or window appears.
bool search_field(std::string& words, bool takes_focus);
/// Whether the left button has come up on the last item without having dragged it.
bool tapped();

// What is dragged between panels is an asset's path, or a node's uid.
inline constexpr const char* asset_payload = "asset";
inline constexpr const char* node_payload = "node";
void offer_drag(const char* kind, const std::string& what, std::string_view words);
/// What has just been dropped on the last item.
std::optional<std::string> take_drop(const char* kind, ImGuiDragDropFlags flags = 0);
/// What is being dragged, anywhere.
std::optional<std::string> dragged(const char* kind);

}  // namespace helio::editing
