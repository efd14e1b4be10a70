#include "helio/core/json.hpp"
#include "helio/document/prefabs.hpp"
#include "helio/document/settings.hpp"
#include "helio/editor/panels/actions.hpp"
#include "helio/editor/picking.hpp"

namespace helio::editing {
namespace {

using Command = std::function<Status(const Context&, const Uids&)>;

/// Of the file of settings that the inspector shows, or else of the scene.
void step_through_history(Desk& desk, bool (Document::*step)()) {
  desk.later([&desk, step]() -> Status {
    const std::string file =
        desk.asset.empty() ? "" : settings_file_of(desk.work.library(), desk.asset);
    if (!file.empty() && (HELIO_TRY(desk.work.file_at(file))->document().*step)()) {
      desk.edited_settings.insert(file);
    } else if (desk.editing()) {
      (desk.work.tab()->context.document.*step)();
    }
    return {};
  });
}

Status select_result(Desk& desk, Result<Uids> made) {
  desk.select(HELIO_TRY(std::move(made)));
  return {};
}

Status select_result(Desk& desk, Result<std::string> made) {
  return select_result(desk, Uids{HELIO_TRY(std::move(made))});
}

Status copy_to_clipboard(const Context& context, const Uids& uids) {
  return copy_nodes(context, uids).transform(Window::set_clipboard);
}

/// Each comes to rest, by its bounds, on what is below its middle; or else on the ground plane.
Status drop_to_surface(Desk& desk, const Context& context, const Uids& uids) {
  Scene& scene = desk.work.stage().scene();
  const std::vector<Entity> falling = desk.work.shown_entities(uids);
  const auto stays = [&](Entity node) { return !is_at_or_below(scene, node, falling); };
  return context.document.change("Drop to the surface", [&]() -> Status {
    for (const Dragged& node : find_dragged(context, uids)) {
      const Box box = subtree_box(scene, desk.work.mirror()->entity_of(node.uid));
      const std::optional<Hit> hit =
          first_hit(scene, {{box.center().x, box.max.y, box.center().z}, {0, -1, 0}}, stays);
      HELIO_TRY(move_dragged(context, {&node, 1}, {},
                             {.shift = {0, (hit ? hit->point.y : 0) - box.min.y, 0}}));
    }
    return {};
  });
}

void ask_for_prefab(Desk& desk) {
  const auto make = [&desk](const std::string& path) {
    Workspace& work = desk.work;
    const Status made = select_result(
        desk, make_prefab(work.tab()->context, desk.selected(), work.options().project,
                          path.ends_with(".scene") ? path : path + ".scene"));
    work.cook().cook_soon();
    return made;
  };
  const Row* const first = desk.work.tab()->context.document.owner_of(desk.selected().front());
  desk.prompts.push_back({"Save the selection as a prefab:",
                          text("assets/{}.scene", first->name()),
                          {{"Create", make}, {"Cancel"}}});
}

void select_all(Desk& desk) {
  const Document& document = desk.work.tab()->context.document;
  desk.select({std::from_range, std::views::transform(document.root().children, &Row::uid)});
}

void hide_or_lock(Desk& desk, bool hides) {
  Tab& tab = *desk.work.tab();
  const bool on = !(hides ? tab.hidden : tab.locked).contains(desk.selected().back());
  for (const std::string& uid : desk.selected()) {
    hides ? desk.work.set_hidden(uid, on) : desk.work.set_locked(uid, on);
  }
}

}  // namespace

std::vector<Action> edit_actions(Desk& desk) {
  const auto editing = [&desk] { return desk.editing(); };
  const auto has_nodes = [&desk] {
    return desk.editing() && !desk.selected().empty() && desk.asset.empty();
  };
  const auto does = [&desk](Command command) {
    return [&desk, command = std::move(command)] { desk.edit(command); };
  };
  const auto paste = [&desk](const Context& context, const Uids& uids) {
    const Row* const last = uids.empty() ? nullptr : context.document.owner_of(uids.back());
    return select_result(
        desk, paste_into(context, Window::clipboard(), last != nullptr ? spot_after(*last) : Spot(),
                         desk.work.assets(), desk.work.tab()->file->path()));
  };
  const auto cut = [](const Context& context, const Uids& uids) {
    return copy_to_clipboard(context, uids).and_then([&] { return remove_nodes(context, uids); });
  };
  const auto duplicate = [&desk](const Context& context, const Uids& uids) {
    return select_result(desk, duplicate_nodes(context, uids));
  };
  const auto group = [&desk](const Context& context, const Uids& uids) {
    return select_result(desk, group_nodes(context, uids));
  };
  constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
  return {
      {"Edit", "Undo", {ctrl | ImGuiKey_Z}, [&] { step_through_history(desk, &Document::undo); }},
      {"Edit",
       "Redo",
       {ctrl | ImGuiMod_Shift | ImGuiKey_Z, ctrl | ImGuiKey_Y},
       [&] { step_through_history(desk, &Document::redo); }},
      {"Edit", "Cut", {ctrl | ImGuiKey_X}, does(cut), has_nodes, {}, true},
      {"Edit", "Copy", {ctrl | ImGuiKey_C}, does(copy_to_clipboard), has_nodes},
      {"Edit", "Paste", {ctrl | ImGuiKey_V}, does(paste), editing},
      {"Edit", "Duplicate", {ctrl | ImGuiKey_D}, does(duplicate), has_nodes},
      {"Edit", "Delete", {ImGuiKey_Delete}, does(remove_nodes), has_nodes},
      {"Edit",
       "Rename",
       {ImGuiKey_F2},
       [&] { desk.requests.rename = true; },
       [&desk, has_nodes] { return has_nodes() || desk.asset.starts_with("assets/"); }},
      {"Edit", "Group", {ctrl | ImGuiKey_G}, does(group), has_nodes, {}, true},
      {"Edit", "Make a prefab", {}, [&] { ask_for_prefab(desk); }, has_nodes},
      {"Edit",
       "Drop to the surface",
       {ImGuiKey_End},
       does(std::bind_front(drop_to_surface, std::ref(desk))),
       has_nodes},
      {"Edit", "Hide or show", {ImGuiKey_H}, [&] { hide_or_lock(desk, true); }, has_nodes},
      {"Edit", "Lock or unlock", {ImGuiKey_L}, [&] { hide_or_lock(desk, false); }, has_nodes},
      {"Edit", "Select all", {ctrl | ImGuiKey_A}, [&] { select_all(desk); }, editing, {}, true},
      {"Edit", "Select none", {ImGuiKey_Escape}, [&] { desk.select({}); }, editing},
      {"Edit", "Find a node", {ctrl | ImGuiKey_F}, [&] { desk.requests.search = true; }}};
}

std::vector<Action> add_actions(Desk& desk) {
  constexpr std::string_view down = R"("Transform": {"rotation": [-0.408, 0.235, 0.109, 0.875]})";
  const auto solid = [](std::string_view kind) {
    return text(R"("Shape": {{"kind": "{0}"}}, "Collider": {{"shape": "{0}"}})", kind);
  };
  const std::vector<std::pair<std::string, std::string>> kinds = {
      {"Node", ""},
      {"Box", solid("box")},
      {"Sphere", solid("sphere")},
      {"Cylinder", solid("cylinder")},
      {"Ramp", solid("ramp")},
      {"Trigger", R"("Collider": {"trigger": true})"},
      {"Point light", R"("Light": {"kind": "point"})"},
      {"Spot light", text(R"({}, "Light": {{"kind": "spot"}})", down)},
      {"Sun", text(R"({}, "Light": {{"kind": "directional"}})", down)},
      {"Sky", R"("Sky": {})"},
      {"Camera", R"("Camera": {})"},
      {"Sound", R"("AudioSource": {})"},
      {"Particles", R"("Particles": {})"},
      {"Sprite", R"("Sprite": {})"}};
  std::vector<Action> actions;
  for (const auto& [name, components] : kinds) {
    // It goes where the eye looks.
    const auto add = [&desk, name,
                      node = *parse_json(text(R"({{"components": {{{}}}}})", components), {})](
                         const Context& context, const Uids& /*selected*/) {
      const Vec3 place = glm::round(desk.work.tab()->eye.value_or(Eye()).pivot * 2.0F) / 2.0F;
      return context.document.change("Add " + name, [&]() -> Status {
        HELIO_TRY(select_result(desk, add_node(context, name, {}, node)));
        return set_property(context, desk.selected().front(), "Transform.position",
                            to_value(place + 0.0F));
      });
    };
    actions.push_back({"Add",
                       name,
                       {},
                       [&desk, add] { desk.edit(add); },
                       [&desk] { return desk.editing(); },
                       {},
                       name == "Box" || name == "Point light" || name == "Camera"});
  }
  return actions;
}

}  // namespace helio::editing
