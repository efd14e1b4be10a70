#include "helio/editor/panels/hierarchy.hpp"

#include "helio/audio/components.hpp"

namespace helio::editing {
namespace {

Icon icon_of(const World& world, Entity node) {
  return world.has<Camera>(node)                            ? Icon::Camera
         : world.has<Light>(node)                           ? Icon::Light
         : world.has<Model>(node) || world.has<Shape>(node) ? Icon::Cube
         : world.has<AudioSource>(node)                     ? Icon::Sound
                                                            : Icon::Node;
}

float line_height() {
  return std::round(1.45F * em());
}

}  // namespace

void HierarchyPanel::list_live() {
  Scene& scene = desk_.work.shown_scene();
  live_.clear();
  const auto is_listed = [&](Entity node, const Node& /*identity*/) {
    return sought_.empty() ? !scene.hierarchy().parent(node)
                           : contains_words(scene.name_of(node), sought_);
  };
  std::vector<std::pair<Entity, std::uint32_t>> waiting;
  for (const Entity root : std::views::reverse(scene.find_all(is_listed))) {
    waiting.emplace_back(root, 0);
  }
  while (!waiting.empty()) {
    const auto [node, depth] = live_.emplace_back(waiting.back());
    waiting.pop_back();
    if (sought_.empty() && !live_open_.empty() && live_open_.contains(scene.uid_of(node))) {
      for (const Entity child : std::views::reverse(scene.children_of(node))) {
        waiting.emplace_back(child, depth + 1);
      }
    }
  }
}

std::size_t HierarchyPanel::count() const {
  return desk_.work.run() != nullptr ? live_.size() : desk_.work.tab()->outline.lines().size();
}

HierarchyPanel::Entry HierarchyPanel::entry_at(std::size_t index) const {
  if (desk_.work.run() != nullptr) {
    Scene& scene = desk_.work.shown_scene();
    const auto [node, depth] = live_[index];
    const std::string uid = scene.uid_of(node);
    const bool has_children = sought_.empty() && scene.world().get<Family>(node)->first_child;
    return {uid, std::string(scene.name_of(node)), node, depth,
            has_children ? std::optional(live_open_.contains(uid)) : std::nullopt};
  }
  const Outline& outline = desk_.work.tab()->outline;
  const Line& line = outline.lines()[index];
  const std::string uid = outline.uid_of(line);
  return {uid,
          outline.name_of(line),
          desk_.work.mirror()->entity_of(uid),
          line.depth,
          outline.has_children(line) ? std::optional(outline.is_open(line)) : std::nullopt,
          line.inner == Line::own ? line.row : nullptr};
}

std::optional<std::size_t> HierarchyPanel::find(const std::string& uid) const {
  if (desk_.work.run() == nullptr) {
    return desk_.work.tab()->outline.find(uid);
  }
  const auto found = std::ranges::find(
      live_, uid, [&](const auto& line) { return desk_.work.shown_scene().uid_of(line.first); });
  return found != live_.end() ? std::optional<std::size_t>(found - live_.begin()) : std::nullopt;
}

void HierarchyPanel::set_open(const std::string& uid, bool open) {
  desk_.later([this, uid, open] {
    if (desk_.work.run() == nullptr) {
      if (const std::optional<std::size_t> index = find(uid)) {
        desk_.work.tab()->outline.set_open(*index, open);
      }
    } else if (open) {
      live_open_.insert(uid);
    } else {
      live_open_.erase(uid);
    }
    return Status();
  });
}

void HierarchyPanel::draw() {
  Tab* const tab = desk_.work.tab();
  if (tab == nullptr) {
    return;
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
  search_field(sought_, std::exchange(desk_.requests.search, false));
  desk_.gui.mark("search:nodes");
  if (desk_.asset.empty() && !desk_.selected().empty() &&
      std::exchange(desk_.requests.rename, false)) {
    desk_.requests.reveal = renaming_ = desk_.selected().back();
  }
  const std::string revealed = std::exchange(desk_.requests.reveal, {});
  if (desk_.work.run() != nullptr) {
    Scene& scene = desk_.work.shown_scene();
    for (Entity node : desk_.work.shown_entities(revealed.empty() ? Uids() : Uids{revealed})) {
      while ((node = scene.hierarchy().parent(node))) {
        live_open_.insert(scene.uid_of(node));
      }
    }
    list_live();
  } else {
    tab->outline.search(sought_);
    tab->outline.reveal(revealed);
  }

  ImGui::BeginChild("nodes");
  if (const auto index = revealed.empty() ? std::nullopt : find(revealed)) {
    const float top = static_cast<float>(*index) * line_height();
    if (top < ImGui::GetScrollY() ||
        top + line_height() > ImGui::GetScrollY() + ImGui::GetWindowHeight()) {
      ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
    }
  }
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(count()), line_height()); clipper.Step();) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      draw_line(index);
    }
  }
  ImGui::PopStyleVar();
  if (ImGui::InvisibleButton(
          "rest", {-FLT_MIN, std::max(ImGui::GetContentRegionAvail().y, 2 * line_height())})) {
    desk_.select({});
  }
  desk_.gui.mark("hierarchy");
  take_drops({}, "");
  if (ImGui::IsWindowHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    ImGui::OpenPopup(ImGui::IsItemHovered() ? "Add" : "Edit");
  }
  for (const char* const menu : {"Add", "Edit"}) {
    if (ImGui::BeginPopup(menu)) {
      actions_.draw_menu(menu);
      ImGui::EndPopup();
    }
  }
  take_keys();
  ImGui::EndChild();
}

void HierarchyPanel::draw_line(std::size_t index) {
  const Entry entry = entry_at(index);
  const Tab& tab = *desk_.work.tab();
  const World& world = desk_.work.shown_scene().world();
  const bool selected = tab.selection.has(entry.uid);
  const Vec2 corner = from_gui(ImGui::GetCursorScreenPos());
  const Area area{corner, corner + Vec2(ImGui::GetContentRegionAvail().x, line_height())};
  // However deep it is, its name shows.
  const float left =
      corner.x + std::min(static_cast<float>(entry.depth) * 0.9F * em(), area.size().x / 2);
  const Vec2 mouse = from_gui(ImGui::GetMousePos());
  const bool on_arrow = entry.open && mouse.x < left + 1.1F * em();
  const bool on_switches = desk_.editing() && mouse.x > area.max.x - 2.6F * em();

  ImGui::PushID(entry.uid.c_str());
  ImGui::PushStyleColor(ImGuiCol_HeaderHovered,
                        ImGui::GetColorU32(selected ? ImGuiCol_Header : ImGuiCol_Button));
  ImGui::Selectable("##line", selected, 0, {0, line_height()});
  ImGui::PopStyleColor();
  desk_.gui.mark("node:" + entry.name);
  const bool hovered = ImGui::IsItemHovered();
  if (ImGui::IsItemClicked() && on_arrow) {
    set_open(entry.uid, !*entry.open);
  } else if (ImGui::IsItemClicked() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
             !on_switches) {
    desk_.requests.frame = true;
  } else if ((tapped() && !on_arrow && !on_switches) ||
             (ImGui::IsItemClicked(ImGuiMouseButton_Right) && !selected)) {
    click(index, entry.uid);
  }
  if (desk_.editing()) {
    offer_drag(node_payload, entry.uid,
               selected && desk_.selected().size() > 1 ? text("{} nodes", desk_.selected().size())
                                                       : entry.name);
    // Near an edge, a drop goes beside the node and not below it.
    const float height = (mouse.y - corner.y) / line_height();
    const bool before = entry.row != nullptr && height < 0.28F;
    const bool after = entry.row != nullptr && height > 0.72F && entry.open != true;
    if ((dragged(node_payload) || dragged(asset_payload)) && area.contains(mouse)) {
      const float y = before ? area.min.y : area.max.y;
      ImDrawList& list = *ImGui::GetWindowDrawList();
      before || after ? list.AddRectFilled({left, y - 1}, {area.max.x, y + 1}, ink::accent)
                      : list.AddRect(to_gui(area.min), to_gui(area.max), ink::accent);
    }
    take_drops(before  ? Spot{std::string(entry.row->parent_path()), entry.uid}
               : after ? spot_after(*entry.row)
                       : Spot{entry.uid},
               entry.uid);
  }

  const float middle = area.center().y;
  const bool of_prefab =
      desk_.work.run() == nullptr && (entry.row == nullptr || entry.row->has_prefab());
  const ImU32 color = world.has<Inactive>(entry.node) ? ink::faint
                      : of_prefab && !selected        ? ink::accent
                                                      : ink::plain;
  if (entry.open) {
    draw_icon(*entry.open ? Icon::Open : Icon::Closed, {left + 0.55F * em(), middle}, em(),
              ink::faint);
    desk_.gui.mark("arrow:" + entry.name, {left + 0.55F * em(), middle});
  }
  draw_icon(of_prefab && entry.row != nullptr ? Icon::Prefab : icon_of(world, entry.node),
            {left + 1.6F * em(), middle}, 0.85F * em(), color);
  const Vec2 words(left + 2.4F * em(), middle - em() / 2);
  if (entry.uid == renaming_ && desk_.editing()) {
    draw_rename(entry, words);
  } else {
    draw_words(entry.name, words, area.max.x - words.x - 2.6F * em(), color);
    draw_switches(entry, area, hovered);
  }
  ImGui::PopID();
}

void HierarchyPanel::draw_switches(const Entry& entry, const Area& area, bool hovered) {
  if (!desk_.editing()) {
    return;
  }
  if (entry.row != nullptr && (entry.row->unsaved || entry.row->unsaved_below != 0)) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        to_gui(area.min), {area.min.x + em() / 6, area.max.y},
        entry.row->unsaved ? ink::warning : IM_COL32(255, 196, 84, 90));
  }
  const Tab& tab = *desk_.work.tab();
  for (const bool hides : {true, false}) {
    const Vec2 center(area.max.x - (hides ? 0.7F : 1.95F) * em(), area.center().y);
    const bool on = (hides ? tab.hidden : tab.locked).contains(entry.uid);
    if (on || hovered) {
      draw_icon(hides ? Icon::Eye : Icon::Lock, center, 0.9F * em(),
                on ? ink::warning : ink::faint);
    }
    desk_.gui.mark(text("{}:{}", hides ? "hide" : "lock", entry.name), center);
    if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
        std::abs(ImGui::GetMousePos().x - center.x) < 0.62F * em()) {
      hides ? desk_.work.set_hidden(entry.uid, !on) : desk_.work.set_locked(entry.uid, !on);
    }
  }
}

void HierarchyPanel::draw_rename(const Entry& entry, Vec2 at) {
  const ImVec2 next = ImGui::GetCursorScreenPos();
  ImGui::SetCursorScreenPos(to_gui(at - from_gui(ImGui::GetStyle().FramePadding)));
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (!ImGui::IsAnyItemActive() && std::exchange(typed_, entry.uid) != entry.uid) {
    ImGui::SetKeyboardFocusHere();
  }
  if (std::string name = entry.name; committed_text("", name) && !name.empty()) {
    desk_.edit([uid = entry.uid, name](const Context& context, const Uids& /*selected*/) {
      return set_property(context, uid, "name", name);
    });
  }
  if (ImGui::IsItemDeactivated()) {
    renaming_.clear();
    typed_.clear();
  }
  ImGui::SetCursorScreenPos(next);
  ImGui::Dummy({});
}

void HierarchyPanel::click(std::size_t index, const std::string& uid) {
  const ImGuiIO& io = ImGui::GetIO();
  Selection& selection = desk_.work.tab()->selection;
  desk_.asset.clear();
  if (const auto from = io.KeyShift ? find(anchor_) : std::nullopt) {
    Uids range = io.KeyCtrl ? selection.uids() : Uids();
    for (std::size_t line = std::min(*from, index); line <= std::max(*from, index); ++line) {
      range.push_back(entry_at(*from < index ? line : *from + index - line).uid);
    }
    selection.set(std::move(range));
    return;
  }
  anchor_ = uid;
  io.KeyCtrl ? selection.toggle(uid) : selection.set({uid});
}

void HierarchyPanel::take_drops(const Spot& spot, const std::string& onto) {
  const ImGuiDragDropFlags flags = ImGuiDragDropFlags_AcceptNoDrawDefaultRect;
  if (const std::optional<std::string> uid = take_drop(node_payload, flags)) {
    desk_.edit([&desk = desk_, uid, spot](const Context& context, const Uids& selected) {
      desk.requests.reveal = *uid;
      return move_nodes(context, std::ranges::contains(selected, *uid) ? selected : Uids{*uid},
                        spot);
    });
  }
  if (const std::optional<std::string> path = take_drop(asset_payload, flags)) {
    desk_.edit([&desk = desk_, path, spot, onto](const Context& context,
                                                 const Uids& /*selected*/) -> Status {
      const AssetRecord& asset = *HELIO_TRY(context.library.find_asset(*path));
      if (!makes_node(asset)) {
        return onto.empty() ? fail("drop {} on a node", *path) : give_asset(context, onto, asset);
      }
      desk.select({HELIO_TRY(
          add_asset(context, asset, spot, desk.work.assets(), desk.work.tab()->file->path()))});
      return {};
    });
  }
}

void HierarchyPanel::take_keys() {
  const auto pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key) ? 1 : 0; };
  const int down = pressed(ImGuiKey_DownArrow) - pressed(ImGuiKey_UpArrow);
  const int right = pressed(ImGuiKey_RightArrow) - pressed(ImGuiKey_LeftArrow);
  if (!ImGui::IsWindowFocused() || ImGui::IsAnyItemActive() || (down == 0 && right == 0) ||
      desk_.selected().empty()) {
    return;
  }
  if (right != 0) {
    set_open(desk_.selected().back(), right > 0);
  } else if (const auto index = find(desk_.selected().back()); index && *index + down < count()) {
    desk_.requests.reveal = entry_at(*index + down).uid;
    click(*index + down, desk_.requests.reveal);
  }
}

}  // namespace helio::editing
