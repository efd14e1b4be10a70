#include "helio/editor/panels/search_popup.hpp"

namespace helio::editing {
namespace {

/// Whether each of the words is somewhere in `whole`.
bool has_all(std::string_view whole, std::string_view words) {
  return std::ranges::all_of(std::views::split(words, ' '), [&](const auto& word) {
    return contains_words(whole, std::string_view(word));
  });
}

}  // namespace

std::optional<std::string> search_popup(Desk& desk, const char* id, const Offers& offers,
                                        float width) {
  constexpr std::size_t most_shown = 200;
  ImGui::SetNextWindowSize({width * em(), 20 * em()});
  if (!ImGui::BeginPopup(id)) {
    return std::nullopt;
  }
  auto& [words, marked] = desk.popup_search;
  if (ImGui::IsWindowAppearing()) {
    desk.popup_search = {};
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  marked = search_field(words, ImGui::IsWindowAppearing()) ? 0 : marked;
  std::vector<std::pair<std::string, std::string>> found;
  offers([&](const std::string& shown, const std::string& key) {
    if (has_all(shown, words)) {
      found.emplace_back(shown, key);
    }
    return found.size() < most_shown;
  });
  // What starts as typed goes first.
  std::ranges::stable_partition(found, [&](const auto& entry) {
    return contains_words(std::string_view(entry.first).substr(0, words.size()), words);
  });
  const int step = (ImGui::IsKeyPressed(ImGuiKey_DownArrow) ? 1 : 0) -
                   (ImGui::IsKeyPressed(ImGuiKey_UpArrow) ? 1 : 0);
  marked = std::clamp(marked + step, 0, std::max(static_cast<int>(found.size()) - 1, 0));
  std::optional<std::string> chosen;
  ImGui::BeginChild("found");
  for (int index = 0; const auto& [shown, key] : found) {
    const std::size_t tab = std::min(shown.find('\t'), shown.size());
    ImGui::PushID(index);
    if (list_item(shown.substr(0, tab), index == marked) ||
        (index == marked && ImGui::IsKeyPressed(ImGuiKey_Enter))) {
      chosen = key;
    }
    desk.gui.mark("choice:" + shown.substr(0, tab));
    if (index++ == marked && step != 0) {
      ImGui::SetScrollHereY();
    }
    if (tab < shown.size()) {
      const std::string aside = shown.substr(tab + 1);
      ImGui::SameLine(ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(aside.c_str()).x);
      label(aside, ink::faint);
    }
    ImGui::PopID();
  }
  ImGui::EndChild();
  if (chosen || ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
  return chosen;
}

}  // namespace helio::editing
