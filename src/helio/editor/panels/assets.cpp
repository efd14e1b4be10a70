#include "helio/editor/panels/assets.hpp"

#include "helio/platform/programs.hpp"

namespace helio::editing {
namespace {

std::string folder_of(const std::string& path) {
  return path.substr(0, path.rfind('/'));
}

std::string name_of(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

Vec2 tile_size() {
  return glm::round(Vec2(6.2F, 5.9F) * em());
}

/// Asks for a name, and writes a file or with no `content` makes a folder.
void ask_to_create(Desk& desk, std::string_view noun, std::string_view name,
                   const std::string& content) {
  const auto create = [&desk, content](const std::string& path) -> Status {
    const Path whole = desk.work.options().project / path;
    if (!Path(path).lexically_normal().string().starts_with("assets/") || stamp_of(whole)) {
      return fail_at(path, {}, "choose a name under assets/ that no file has");
    }
    HELIO_TRY(content.empty() ? make_folder(whole) : write_file(whole, content));
    desk.work.cook().cook_soon();
    desk.folder = content.empty() ? path : folder_of(path);
    return {};
  };
  desk.prompts.push_back({text("A new {}:", noun),
                          text("{}/{}", desk.folder, name),
                          {{"Create", create}, {"Cancel"}}});
}

void ask_to_delete(Desk& desk, const std::string& path) {
  const auto& files = desk.work.assets().files();
  const auto file = files.find(path);
  const std::size_t users = file != files.end() ? file->second.used_by.size() : 0;
  const auto discard = [&desk, path](const std::string& /*none*/) {
    desk.asset.clear();
    return desk.work.discard_asset(path);
  };
  desk.prompts.push_back(
      {text("Move {} to .helio/trash?{}", path,
            users != 0 ? text(" {} {} it.", users, users == 1 ? "file uses" : "files use") : ""),
       {},
       {{"Delete", discard}, {"Cancel"}}});
}

}  // namespace

void open_asset(Desk& desk, const std::string& path) {
  desk.later([&desk, path] {
    if (!path.ends_with(".scene")) {
      return open_on_desktop(desk.work.options().project / path);
    }
    desk.asset.clear();
    return desk.work.open_scene(path);
  });
}

void AssetsPanel::draw() {
  const AssetIndex& index = desk_.work.assets();
  if (!desk_.asset.empty() && std::exchange(desk_.requests.rename, false)) {
    ask_to_move(desk_.asset);
  }
  ImGui::BeginChild("folders", {11 * em(), 0}, ImGuiChildFlags_ResizeX);
  draw_folder("assets");
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginGroup();
  draw_filters();
  const bool filtered = !sought_.empty() || !type_.empty();
  std::vector<std::pair<const std::string*, const AssetFile*>> tiles;
  for (const std::string& folder : index.folders()) {
    if (!filtered && folder != "assets" && folder_of(folder) == desk_.folder) {
      tiles.emplace_back(&folder, nullptr);
    }
  }
  for (const auto& [path, file] : index.files()) {
    if (filtered ? contains_words(path, sought_) && (type_.empty() || file.type == type_)
                 : folder_of(path) == desk_.folder) {
      tiles.emplace_back(&path, &file);
    }
  }
  ImGui::BeginChild("files");
  const Vec2 pitch = tile_size() + from_gui(ImGui::GetStyle().ItemSpacing);
  const auto columns =
      static_cast<std::size_t>(std::max(ImGui::GetContentRegionAvail().x / pitch.x, 1.0F));
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>((tiles.size() + columns - 1) / columns), pitch.y);
       clipper.Step();) {
    for (std::size_t tile = clipper.DisplayStart * columns;
         tile < std::min(clipper.DisplayEnd * columns, tiles.size()); ++tile) {
      if (tile % columns != 0) {
        ImGui::SameLine();
      }
      draw_tile(*tiles[tile].first, tiles[tile].second);
    }
  }
  if (tiles.empty()) {
    wrapped(
        filtered ? "No asset is like that." : "Copy files into this folder, and they are imported.",
        ink::faint);
  }
  if (ImGui::BeginPopupContextWindow(
          "menu", ImGuiPopupFlags_NoOpenOverItems | ImGuiPopupFlags_MouseButtonRight)) {
    draw_menu("");
  }
  ImGui::EndChild();
  ImGui::EndGroup();
}

void AssetsPanel::draw_filters() {
  ImGui::SetNextItemWidth(14 * em());
  search_field(sought_, false);
  desk_.gui.mark("search:assets");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(8 * em());
  if (ImGui::BeginCombo("##type", type_.empty() ? "all types" : type_.c_str(),
                        ImGuiComboFlags_HeightLarge)) {
    if (list_item("all types", type_.empty())) {
      type_.clear();
    }
    for (const std::string& type : desk_.work.assets().types()) {
      type_ = list_item(type, type == type_) ? type : type_;
    }
    ImGui::EndCombo();
  }
  ImGui::SameLine();
  label(sought_.empty() && type_.empty() ? desk_.folder : "in all folders", ink::faint);
}

void AssetsPanel::draw_folder(const std::string& folder) {
  std::vector<const std::string*> inner;
  const std::set<std::string>& all = desk_.work.assets().folders();
  for (auto next = all.lower_bound(folder + "/");
       next != all.end() && next->starts_with(folder + "/"); ++next) {
    if (folder_of(*next) == folder) {
      inner.push_back(&*next);
    }
  }
  if (desk_.folder.starts_with(folder + "/") || (folder == "assets")) {
    ImGui::SetNextItemOpen(true);
  }
  const bool open =
      ImGui::TreeNodeEx(folder.c_str(),
                        ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanAvailWidth |
                            (inner.empty() ? ImGuiTreeNodeFlags_Leaf : 0) |
                            (folder == desk_.folder ? ImGuiTreeNodeFlags_Selected : 0),
                        "%s", name_of(folder).c_str());
  desk_.gui.mark("folder:" + folder);
  if (ImGui::IsItemClicked()) {
    desk_.folder = folder;
    sought_.clear();
  }
  take_move(folder);
  if (open) {
    std::ranges::for_each(inner, [&](const std::string* each) { draw_folder(*each); });
    ImGui::TreePop();
  }
}

void AssetsPanel::draw_tile(const std::string& path, const AssetFile* file) {
  const Vec2 corner = from_gui(ImGui::GetCursorScreenPos());
  const Vec2 size = tile_size();
  const std::string name = name_of(path);
  ImGui::PushID(path.c_str());
  ImGui::Selectable("##tile", path == desk_.asset, 0, to_gui(size));
  desk_.gui.mark("asset:" + path);
  tooltip(path);
  if (ImGui::IsItemClicked() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    file != nullptr ? open_asset(desk_, path) : void(desk_.folder = path);
  } else if (tapped() && file != nullptr &&
             ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 1) {
    desk_.asset = path;
  }
  offer_drag(asset_payload, path, name);
  if (file == nullptr) {
    take_move(path);
  }
  if (ImGui::BeginPopupContextItem("menu")) {
    draw_menu(path);
  }
  const float side = std::round(4.5F * em());
  const Vec2 top = glm::round(corner + Vec2((size.x - side) / 2, 0));
  const bool broken = file != nullptr && file->look == 0 && !desk_.work.cook().busy();
  if (const Picture* const picture = file != nullptr ? desk_.thumbnails.of(*file) : nullptr) {
    ImGui::GetWindowDrawList()->AddImage(to_gui(*picture), to_gui(top), to_gui(top + side));
  } else {
    const Icon icon = file == nullptr                   ? Icon::Folder
                      : file->type == asset_type::sound ? Icon::Sound
                      : file->type == asset_type::scene ? Icon::Prefab
                      : file->type == asset_type::model ? Icon::Cube
                                                        : Icon::File;
    draw_icon(icon, top + side / 2, side * 0.6F, broken ? ink::fault : ink::faint);
  }
  // The picture says what a model is, so its ending can go.
  const std::string shown =
      file != nullptr && file->type == asset_type::model ? short_name(name) : name;
  ImGui::PushFont(nullptr, 0.87F * ImGui::GetStyle().FontSizeBase);
  const float width = std::min(ImGui::CalcTextSize(shown.c_str()).x + 1, size.x);
  draw_words(shown, corner + Vec2((size.x - width) / 2, side + em() / 4), width,
             broken ? ink::fault : ink::plain);
  ImGui::PopFont();
  ImGui::PopID();
}

/// In a popup that has begun. `path` is empty for the folder's own.
void AssetsPanel::draw_menu(const std::string& path) {
  if (!path.empty() && ImGui::MenuItem("Open")) {
    open_asset(desk_, path);
  }
  if (!path.empty() && ImGui::MenuItem("Rename or move", "F2")) {
    ask_to_move(path);
  }
  if (!path.empty() && ImGui::MenuItem("Delete")) {
    ask_to_delete(desk_, path);
  }
  if (ImGui::MenuItem("New folder")) {
    ask_to_create(desk_, "folder", "props", "");
  }
  if (ImGui::MenuItem("New material")) {
    ask_to_create(desk_, "material", "new.material",
                  write_settings(Value::Object{{"format", "helio.material"}, {"version", 1}}));
  }
  if (ImGui::MenuItem("New script")) {
    ask_to_create(
        desk_, "script", "new.lua",
        "local Script = { props = {} }\n\nfunction Script:on_update(dt) end\n\nreturn Script\n");
  }
  if (ImGui::MenuItem("Show this folder")) {
    open_asset(desk_, desk_.folder);
  }
  ImGui::EndPopup();
}

void AssetsPanel::take_move(const std::string& folder) {
  if (const std::optional<std::string> path = take_drop(asset_payload);
      path && folder_of(*path) != folder) {
    desk_.work.move_asset(*path, text("{}/{}", folder, name_of(*path)));
    desk_.asset.clear();
  }
}

void AssetsPanel::ask_to_move(const std::string& path) {
  const auto move = [&desk = desk_, path](const std::string& to) {
    desk.work.move_asset(path, is_folder(desk.work.options().project / to)
                                   ? (Path(to) / name_of(path)).string()
                                   : to);
    desk.asset.clear();
    return Status();
  };
  desk_.prompts.push_back(
      {"Move it to this path. Whatever refers to it follows.", path, {{"Move", move}, {"Cancel"}}});
}

}  // namespace helio::editing
