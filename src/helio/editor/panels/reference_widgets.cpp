#include "helio/editor/panels/reference_widgets.hpp"

namespace helio::editing {
namespace {

/// Whether each of the words is somewhere in `whole`.
bool has_all(std::string_view whole, std::string_view words) {
  return std::ranges::all_of(std::views::split(words, ' '), [&](const auto& word) {
    return contains_words(whole, std::string_view(word));
  });
}

/// A button that shows what is referred to, and opens the list.
void reference_field(const WidgetCall& call, const std::string& words, bool missing) {
  const Vec2 corner = from_gui(ImGui::GetCursorScreenPos());
  const Vec2 padding = from_gui(ImGui::GetStyle().FramePadding);
  const float width = ImGui::CalcItemWidth();
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(ImGuiCol_FrameBg));
  if (ImGui::Button("##reference", {width, 0})) {
    ImGui::OpenPopup("list");
  }
  ImGui::PopStyleColor();
  const bool none = call.mixed != 0 || call.value.is_null();
  draw_words(call.mixed != 0 ? "mixed"
             : none          ? "none"
                             : words,
             corner + padding, width - 2 * padding.x,
             none      ? ink::faint
             : missing ? ink::fault
                       : ink::plain);
}

/// The scene's own nodes, and then its prefabs', each beside the name of what it is in.
void offer_nodes(const Context& context, const auto& offer) {
  const std::vector<const Row*> rows = context.document.subtree(context.document.root());
  for (const Row* const row : rows) {
    if (!offer(text("{}\t{}", row->name(), row->parent->name()), row->uid)) {
      return;
    }
  }
  for (const Row* const row : std::views::filter(rows, &Row::has_prefab)) {
    const auto prefab = context.library.prefab(member_of(*row->record, "prefab"));
    for (const SceneNode& inner :
         prefab ? std::span((*prefab)->nodes) : std::span<const SceneNode>()) {
      if (!offer(text("{}\t{}", inner.name, row->name()), row->uid + "/" + inner.uid)) {
        return;
      }
    }
  }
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

bool asset_widget(WidgetCall& call) {
  const Catalog& catalog = call.desk.work.catalog();
  Value plain = call.value;
  plain.take("lazy");
  const Result<const AssetRecord*> asset = call.desk.work.library().find_asset(plain);
  const std::string path = asset ? (*asset)->path : std::string(path_in(call.value));
  reference_field(call, Path(path).filename().string(), !asset);
  tooltip(path);
  std::optional<std::string> chosen = take_drop(asset_payload);
  const auto offers = [&](const auto& offer) {
    offer("none", "");
    for (const AssetRecord* const record : catalog.all()) {
      const bool fits = call.form.asset_type.empty() ? !record->path.contains('#')
                                                     : record->type == call.form.asset_type;
      if (fits && !offer(record->path.substr(record->path.find('/') + 1), record->path)) {
        break;
      }
    }
  };
  chosen = chosen ? chosen : search_popup(call.desk, "list", offers);
  if (chosen) {
    call.value = chosen->empty() ? Value() : Value(*chosen);
  }
  return chosen.has_value();
}

bool node_widget(WidgetCall& call) {
  const Tab* const tab = call.desk.work.tab();
  const std::string uid(text_of(call.value.find("node")));
  const Result<Resolved> node =
      tab != nullptr ? resolve(tab->context, uid) : fail("no scene is open");
  reference_field(call, node ? node->node.name : uid, !node && call.desk.editing());
  std::optional<std::string> chosen = take_drop(node_payload);
  const auto offers = [&](const auto& offer) {
    offer("none", "");
    offer_nodes(tab->context, offer);
  };
  chosen = chosen || tab == nullptr ? chosen : search_popup(call.desk, "list", offers);
  if (chosen) {
    call.value = chosen->empty() ? Value() : node_reference(*chosen);
  }
  return chosen.has_value();
}

}  // namespace helio::editing
