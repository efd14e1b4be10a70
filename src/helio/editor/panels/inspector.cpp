#include "helio/editor/panels/inspector.hpp"

#include "helio/document/script_properties.hpp"
#include "helio/document/settings.hpp"
#include "helio/editor/live_sheet.hpp"
#include "helio/editor/panels/search_popup.hpp"

namespace helio::editing {
namespace {

/// `inner_angle` as "Inner angle".
std::string readable(std::string name) {
  std::ranges::replace(name, '_', ' ');
  if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') {
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
  }
  return name;
}

/// One step for all the selected nodes.
void edit_each(Desk& desk, const std::string& label, const std::string& gesture,
               const std::function<Status(const Context&, const std::string& uid)>& change) {
  desk.edit([=](const Context& context, const Uids& uids) {
    const auto all = [&]() -> Status {
      for (const std::string& uid : uids) {
        HELIO_TRY(change(context, uid));
      }
      return {};
    };
    return context.document.change(label, all, {.gesture = gesture});
  });
}

void draw_links(Desk& desk, const char* title, const std::set<std::string>& paths) {
  ImGui::PushID(title);
  ImGui::SeparatorText(title);
  for (const std::string& path : paths) {
    if (list_item(path.substr(path.find('/') + 1), false, ink::accent)) {
      desk.select_asset(path);
    }
  }
  if (paths.empty()) {
    label("nothing", ink::faint);
  }
  ImGui::PopID();
}

}  // namespace

void Inspector::refresh() {
  Workspace& work = desk_.work;
  const Tab* const tab = work.tab();
  const Key key{work.edition(), tab, tab != nullptr ? tab->selection.edition() : 0, desk_.asset,
                work.run() != nullptr ? work.run()->simulation().tick() : 0};
  if (std::exchange(key_, key) == key && desk_.edited_settings.empty()) {
    return;
  }
  sheet_ = {};
  stale_.clear();
  file_ = !desk_.asset.empty() ? settings_file_of(work.library(), desk_.asset)
          : desk_.editing() && desk_.selected().empty() ? tab->file->path()
                                                        : "";
  if (!file_.empty()) {
    const Result<OpenFile*> file = work.file_at(file_);
    sheet_ = file ? settings_sheet({(*file)->document(), work.library()}, file_)
                  : Sheet{.faults = {file.error().describe()}};
  } else if (!desk_.asset.empty() || desk_.selected().empty()) {
    return;
  } else if (work.run() == nullptr) {
    sheet_ = sheet_of(tab->context, desk_.selected());
    if (const Row* const holder = tab->context.document.owner_of(desk_.selected().front());
        holder != nullptr && holder->has_prefab()) {
      stale_ = stale_overrides(tab->context, *holder);
    }
  } else if (const auto found = work.shown_entities({desk_.selected().back()}); !found.empty()) {
    sheet_ = live_sheet(work.shown_scene(), found.front());
  }
}

void Inspector::draw() {
  refresh();
  const bool of_nodes = desk_.asset.empty() && !desk_.selected().empty();
  // A field that is being typed in does not pass to another selection.
  ImGui::PushID(text("{} {}", desk_.asset, std::get<2>(*key_)).c_str());
  if (!desk_.asset.empty()) {
    wrapped(desk_.asset);
  } else if (desk_.work.run() != nullptr) {
    wrapped(of_nodes ? "The running game, which cannot be edited." : "Select a node to watch it.",
            ink::warning);
  } else if (desk_.selected().size() > 1) {
    label(text("{} nodes", desk_.selected().size()), ink::faint);
  } else if (of_nodes) {
    draw_prefab_line();
  }
  for (const std::string& fault : sheet_.faults) {
    wrapped(fault, ink::fault);
  }
  for (const Section& section : sheet_.sections) {
    draw_section(section);
  }
  if (!desk_.asset.empty()) {
    draw_asset();
  } else if (of_nodes && desk_.editing()) {
    draw_adding();
  }
  ImGui::PopID();
}

void Inspector::draw_asset() {
  const auto file = desk_.work.assets().files().find(desk_.asset);
  if (file == desk_.work.assets().files().end()) {
    return;
  }
  if (const Picture* const picture = desk_.thumbnails.of(file->second)) {
    ImGui::Image(to_gui(*picture), to_gui(Vec2(8 * em())));
  }
  label(file->second.look != 0 ? file->second.type : file->second.type + ", not imported",
        ink::faint);
  draw_links(desk_, "Used by", file->second.used_by);
  draw_links(desk_, "Uses", file->second.uses);
}

void Inspector::draw_prefab_line() {
  const Context& context = desk_.work.tab()->context;
  const Row* const holder = context.document.owner_of(desk_.selected().front());
  if (holder == nullptr || !holder->has_prefab()) {
    return;
  }
  const Value& reference = member_of(*holder->record, "prefab");
  const Result<const AssetRecord*> file = context.library.find_asset(reference);
  const std::string path = file ? (*file)->path : std::string(path_in(reference));
  if (path.ends_with(".scene") && ImGui::Button("Open")) {
    desk_.later([&work = desk_.work, path] { return work.open_scene(path); });
  }
  if (holder->record->find("overrides") != nullptr) {
    ImGui::SameLine();
    if (ImGui::Button("Apply all")) {
      apply("");
    }
    ImGui::SameLine();
    if (ImGui::Button("Revert all")) {
      edit_each(desk_, "Revert overrides", "", [](const Context& within, const std::string& uid) {
        const Row& row = *within.document.owner_of(uid);
        Value node = *row.record;
        node.take("overrides");
        return within.document.put(row.uid, std::move(node));
      });
    }
  }
  wrapped("Prefab: " + path, ink::accent);
  for (const Override& stale : stale_) {
    const std::string name = text("{}: {}", stale.uid.substr(holder->uid.size() + 1), stale.path);
    if (icon_button(name.c_str(), Icon::Cross)) {
      desk_.edit([stale](const Context& within, const Uids& /*selected*/) {
        return revert_property(within, stale.uid, stale.path);
      });
    }
    tooltip("Remove this override");
    ImGui::SameLine();
    wrapped(name + " is overridden, and the prefab no longer has it.", ink::fault);
  }
}

void Inspector::draw_section(const Section& section) {
  ImGui::PushID((section.title + section.path).c_str());
  bool open = true;
  if (!section.title.empty()) {
    const Vec2 corner = from_gui(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_Button));
    open = ImGui::CollapsingHeader("##section", ImGuiTreeNodeFlags_DefaultOpen);
    ImGui::PopStyleColor();
    desk_.gui.mark("section:" + section.title);
    tooltip(section.doc);
    draw_words(section.role == Section::Role::Script ? section.title + " (script)" : section.title,
               corner + Vec2(1.6F * em(), ImGui::GetStyle().FramePadding.y), width - 2 * em(),
               section.overridden ? ink::accent : ink::plain);
    if (section.role != Section::Role::Plain) {
      draw_menu(section.path, section.overridden, &section);
    }
  }
  if (open && ImGui::BeginTable("properties", 2)) {
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 0.36F);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 0.64F);
    std::ranges::for_each(section.properties,
                          [&](const Property& property) { draw_property(property); });
    ImGui::EndTable();
  }
  ImGui::PopID();
}

void Inspector::draw_property(const Property& property) {
  ImGui::PushID(property.path.c_str());
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  const Vec2 corner = from_gui(ImGui::GetCursorScreenPos());
  const Vec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFrameHeight());
  const float indent = static_cast<float>(property.depth) * em() * 0.8F;
  ImGui::InvisibleButton("name", to_gui(size));
  desk_.gui.mark("label:" + property.path);
  tooltip(text("{}{}{}", property.path, property.doc.empty() ? "" : "\n", property.doc));
  draw_words(readable(property.label) + (property.mixed != 0 ? " *" : ""),
             corner + Vec2(indent, ImGui::GetStyle().FramePadding.y), size.x - indent,
             property.overridden   ? ink::accent
             : property.mixed != 0 ? ink::warning
                                   : ink::plain);
  if (!property.form.read_only) {
    draw_menu(property.path, property.overridden, nullptr);
  }
  ImGui::TableNextColumn();
  if (property.form.type->kind != Kind::Struct) {  // Its fields follow it.
    Value value = property.value;
    WidgetCall call{desk_, property.form, value, property.mixed, "field:" + property.path};
    ImGui::BeginDisabled(property.form.read_only);
    ImGui::PushItemWidth(-FLT_MIN);
    ImGui::BeginGroup();
    if (desk_.widgets.find(property.path, *property.form.type)(call)) {
      set(call.part.empty() ? property.path : text("{}.{}", property.path, call.part), value,
          property.mixed != 0 ? call.adjust : nullptr);
    }
    ImGui::EndGroup();
    desk_.gui.mark(call.landmark);
    ImGui::PopItemWidth();
    ImGui::EndDisabled();
  }
  ImGui::PopID();
}

void Inspector::draw_menu(const std::string& path, bool overridden, const Section* section) {
  if (!ImGui::BeginPopupContextItem("menu")) {
    return;
  }
  const auto item = [&](const char* words, bool enabled) {
    const bool chosen = ImGui::MenuItem(words, nullptr, false, enabled);
    desk_.gui.mark(text("action:{}", words));
    return chosen;
  };
  const bool is_script = section != nullptr && section->role == Section::Role::Script;
  if (item(overridden ? "Revert to the prefab" : "Reset", overridden || !is_script)) {
    set(path, std::nullopt);
  }
  if (overridden && item("Apply to the prefab", !is_script)) {
    apply(path);
  }
  if (section != nullptr && item("Remove", path != "Transform")) {
    edit_each(desk_, "Remove " + section->title, "",
              [is_script, name = section->title](const Context& context, const std::string& uid) {
                return is_script ? remove_script(context, uid, name)
                                 : set_property(context, uid, name, {});
              });
  }
  ImGui::EndPopup();
}

void Inspector::draw_adding() {
  ImGui::Spacing();
  if (ImGui::Button("Add a component or a script", {-FLT_MIN, 0})) {
    ImGui::OpenPopup("add");
  }
  desk_.gui.mark("add");
  std::optional<std::string> chosen = take_drop(asset_payload);
  const auto offers = [&](const auto& offer) {
    for (const Type* const type : desk_.work.library().registry.components()) {
      if (type->name != "Scripts" &&
          !std::ranges::contains(sheet_.sections, type->name, &Section::path)) {
        offer(std::string(type->name), std::string(type->name));
      }
    }
    for (const auto& [path, file] : desk_.work.assets().files()) {
      if (file.type == asset_type::script) {
        offer(path.substr(path.find('/') + 1) + "\tscript", path);
      }
    }
  };
  chosen = chosen ? chosen : search_popup(desk_, "add", offers);
  if (chosen) {
    edit_each(desk_, "Add " + *chosen, "",
              [name = *chosen](const Context& context, const std::string& uid) -> Status {
                const Type* const type = context.library.form.find_component(name);
                if (type == nullptr) {
                  return give_asset(context, uid, *HELIO_TRY(context.library.find_asset(name)));
                }
                return add_component(context, uid, *type);
              });
  }
}

void Inspector::set(const std::string& path, const std::optional<Value>& value,
                    const Adjustment& adjust) {
  const std::string label = text("{} {}", value ? "Set" : "Reset", path);
  const std::string gesture = value ? text("{} {}", path, std::get<2>(*key_)) : "";
  if (file_.empty()) {
    edit_each(desk_, label, gesture, [=](const Context& context, const std::string& uid) -> Status {
      if (adjust) {
        const Resolved node = HELIO_TRY(resolve(context, uid));
        return set_property(context, uid, path,
                            adjust(HELIO_TRY(get_property(context.library, node, path)).value));
      }
      return value ? set_property(context, uid, path, *value) : revert_property(context, uid, path);
    });
    return;
  }
  desk_.later([&desk = desk_, file = file_, path, value, label, gesture]() -> Status {
    const Context context{HELIO_TRY(desk.work.file_at(file))->document(), desk.work.library()};
    HELIO_TRY(context.document.change(
        label, [&] { return set_setting(context, file, path, value); }, {gesture}));
    if (!file.ends_with(".scene")) {
      desk.edited_settings.insert(file);
    }
    return {};
  });
}

/// With an empty path, all that the selection's prefab has.
void Inspector::apply(const std::string& path) {
  edit_each(desk_, "Apply overrides", "",
            [&work = desk_.work, path](const Context& context, const std::string& uid) -> Status {
              OpenFile& prefab = *HELIO_TRY(work.file_at(HELIO_TRY(prefab_path_of(context, uid))));
              std::vector<Override> chosen = {{uid, path}};
              if (path.empty()) {
                chosen = applicable_overrides(context, *context.document.owner_of(uid));
              }
              HELIO_TRY(apply_overrides(context, chosen, prefab));
              work.cook().cook_soon();
              return {};
            });
}

}  // namespace helio::editing
