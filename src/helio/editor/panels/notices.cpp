#include "helio/editor/panels/notices.hpp"

#include "helio/document/merge.hpp"
#include "helio/editor/panels/assets.hpp"
#include "helio/editor/panels/search_popup.hpp"

namespace helio::editing {
namespace {

bool marked_button(Desk& desk, const char* words) {
  const bool clicked = ImGui::Button(words);
  desk.gui.mark(text("button:{}", words));
  return clicked;
}

void offer_recovery(Desk& desk) {
  const auto tabs = desk.work.tabs();
  const auto tab =
      std::ranges::find_if(tabs, [](const auto& each) { return each->file->recoverable(); });
  if (tab == tabs.end() || desk.work.options().headless) {
    return;
  }
  OpenFile& file = *(*tab)->file;
  const auto recover = [&desk, &file](const std::string& /*none*/) {
    return desk.work.open_scene(file.path()).and_then([&] { return file.recover(); });
  };
  const auto discard = [&file](const std::string& /*none*/) {
    file.drop_recovery();
    return Status();
  };
  // Escape gives the last answer, which must lose nothing.
  const auto leave = [&desk, &closed = **tab](const std::string& /*none*/) {
    desk.work.close(closed);
    return Status();
  };
  desk.prompts.push_back(
      {text("The editor ended with unsaved work on {}.", file.path()),
       {},
       {{"Recover it", recover}, {"Discard it", discard}, {"Close the scene for now", leave}}});
}

void draw_dispute(Desk& desk, OpenFile& file) {
  const auto choice = [&](const char* words, std::function<void()> act) {
    if (marked_button(desk, words)) {
      desk.later([&file, act = std::move(act)] {
        if (file.disputed()) {
          act();
        }
        return Status();
      });
    }
  };
  if (const Error* const error = file.unreadable()) {
    wrapped(text("The file has changed on disk, and cannot be read: {}", error->describe()),
            ink::warning);
  } else {
    wrapped("The file has changed on disk, and this has unsaved changes.", ink::warning);
    choice("Merge", [&file] { file.merge_with_disk(); });
    ImGui::SameLine();
    choice("Take the file's", [&file] { file.take_disk(); });
    ImGui::SameLine();
  }
  choice("Keep mine", [&file] { file.keep_mine(); });
  tooltip("The next save overwrites the file.");
}

}  // namespace

void draw_prompts(Desk& desk) {
  if (desk.prompts.empty() && desk.waiting.empty()) {
    offer_recovery(desk);
  }
  if (desk.prompts.empty()) {
    return;
  }
  Prompt& prompt = desk.prompts.front();
  ImGui::OpenPopup("prompt");
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({30 * em(), 0});
  if (!ImGui::BeginPopupModal("prompt", nullptr,
                              ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove)) {
    return;
  }
  wrapped(prompt.words);
  if (prompt.typed) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::IsWindowAppearing()) {
      ImGui::SetKeyboardFocusHere();
    }
    ImGui::InputText("##typed", &*prompt.typed, ImGuiInputTextFlags_AutoSelectAll);
  }
  ImGui::Spacing();
  const bool hears = !ImGui::IsWindowAppearing();  // Not the key that opened it.
  const Prompt::Answer* given =
      hears && ImGui::IsKeyPressed(ImGuiKey_Enter, false)    ? &prompt.answers.front()
      : hears && ImGui::IsKeyPressed(ImGuiKey_Escape, false) ? &prompt.answers.back()
                                                             : nullptr;
  for (const Prompt::Answer& answer : prompt.answers) {
    given = marked_button(desk, answer.label.c_str()) ? &answer : given;
    ImGui::SameLine();
  }
  if (given != nullptr) {
    if (given->act) {
      desk.later([act = given->act, typed = prompt.typed.value_or("")] { return act(typed); });
    }
    desk.prompts.pop_front();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void draw_palette(Desk& desk, const Actions& actions) {
  if (std::exchange(desk.requests.palette, false)) {
    ImGui::OpenPopup("palette");
  }
  const auto offers = [&](const auto& offer) {
    for (const Action& action : actions.all()) {
      if (action.available()) {
        offer(
            text("{}{}\t{}", action.menu == "Add" ? "Add: " : "", action.name, shortcut_of(action)),
            action.name);
      }
    }
    for (const auto& [path, file] : desk.work.assets().files()) {
      if (!offer(text("{}\t{}", path.substr(path.find('/') + 1), file.type), path)) {
        break;
      }
    }
  };
  if (ImGui::IsPopupOpen("palette")) {
    ImGui::SetNextWindowPos({ImGui::GetMainViewport()->GetCenter().x, 4 * em()}, ImGuiCond_Always,
                            {0.5F, 0});
  }
  if (const std::optional<std::string> chosen = search_popup(desk, "palette", offers, 34)) {
    !chosen->starts_with("assets/") ? actions.named(*chosen).run()
    : chosen->ends_with(".scene")   ? open_asset(desk, *chosen)
                                    : desk.select_asset(*chosen);
  }
}

void draw_file_notices(Desk& desk, Tab& tab) {
  constexpr std::size_t most_shown = 4;
  if (tab.file->disputed()) {
    draw_dispute(desk, *tab.file);
  }
  const std::span<const Value> conflicts =
      member_of(tab.context.document.header(), conflicts_key).elements();
  if (!conflicts.empty()) {
    label(text("A merge left {} conflict{}.", conflicts.size(), conflicts.size() == 1 ? "" : "s"),
          ink::warning);
  }
  for (std::size_t index = 0; index < std::min(conflicts.size(), most_shown); ++index) {
    ImGui::PushID(static_cast<int>(index));
    for (const bool theirs : {false, true}) {
      if (marked_button(desk, theirs ? "Take theirs" : "Keep ours")) {
        desk.edit([index, theirs](const Context& context, const Uids& /*selected*/) {
          return settle_conflict(context, index, theirs);
        });
      }
      ImGui::SameLine();
    }
    const std::string uid(text_of(conflicts[index].find("node")));
    const Row* const row = tab.context.document.find(uid);
    const std::string name = row != nullptr && row->name() != uid ? text("{}, ", row->name()) : "";
    if (list_item(name + describe_conflict(conflicts[index]), false) && row != nullptr) {
      desk.select({uid});
    }
    ImGui::PopID();
  }
}

}  // namespace helio::editing
