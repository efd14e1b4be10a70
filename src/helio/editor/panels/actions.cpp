#include "helio/editor/panels/actions.hpp"

#include <imgui_internal.h>

namespace helio::editing {

Actions::Actions(Desk& desk) : desk_(desk) {
  for (const auto list : {file_actions, edit_actions, add_actions, view_actions, play_actions}) {
    all_.append_range(list(desk));
  }
}

const Action& Actions::named(std::string_view name) const {
  const auto found = std::ranges::find(all_, name, &Action::name);
  HELIO_ASSERT(found != all_.end(), text("there is no action \"{}\"", name));
  return *found;
}

void Actions::take_shortcuts() const {
  // While text is typed, only those that mean nothing to a field.
  const bool typing = ImGui::IsAnyItemActive();
  const bool hears = desk_.prompts.empty() && !desk_.dragging &&
                     !ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
  std::string& waiting = desk_.requests.action;
  if (!waiting.empty() && !typing) {
    if (const Action& action = named(std::exchange(waiting, {})); action.available()) {
      action.run();
    }
  }
  for (const Action& action : all_) {
    const bool heard = hears && (!typing || action.menu == "File" || action.menu == "Play");
    const auto pressed = [](ImGuiKeyChord keys) { return ImGui::IsKeyChordPressed(keys); };
    if (heard && std::ranges::any_of(action.keys, pressed) && action.available()) {
      typing ? void(waiting = action.name) : action.run();
    }
  }
  if (!waiting.empty()) {
    ImGui::ClearActiveID();  // The field gives its text to the document in this frame.
  }
}

void Actions::draw_menu(std::string_view menu) const {
  for (const Action& action : all_) {
    if (action.menu != menu) {
      continue;
    }
    if (action.after_gap) {
      ImGui::Separator();
    }
    if (ImGui::MenuItem(action.name.c_str(), shortcut_of(action).c_str(),
                        action.checked && action.checked(), action.available())) {
      action.run();
    }
    desk_.gui.mark("action:" + action.name);
  }
}

std::string shortcut_of(const Action& action) {
  if (action.keys.empty()) {
    return "";
  }
  const ImGuiKeyChord keys = action.keys.front();
  return text("{}{}{}{}", (keys & ImGuiMod_Ctrl) != 0 ? "Ctrl+" : "",
              (keys & ImGuiMod_Shift) != 0 ? "Shift+" : "",
              (keys & ImGuiMod_Alt) != 0 ? "Alt+" : "",
              ImGui::GetKeyName(static_cast<ImGuiKey>(keys & ~ImGuiMod_Mask_)));
}

}  // namespace helio::editing
