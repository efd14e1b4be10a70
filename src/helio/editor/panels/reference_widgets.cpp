#include "helio/editor/panels/reference_widgets.hpp"

#include "helio/editor/panels/search_popup.hpp"

namespace helio::editing {
namespace {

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
