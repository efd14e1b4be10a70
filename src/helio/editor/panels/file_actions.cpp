#include "helio/editor/panels/actions.hpp"

namespace helio::editing {
namespace {

/// The work stays open if it cannot be saved.
void ask_about_unsaved(Desk& desk, std::vector<OpenFile*> files,
                       const std::function<void()>& then) {
  std::erase_if(files, [](OpenFile* file) { return !file->document().unsaved(); });
  const auto discard = [then](const std::string& /*none*/) {
    then();
    return Status();
  };
  if (files.empty()) {
    desk.later([discard] { return discard(""); });
    return;
  }
  const auto save = [&desk, files, discard](const std::string& none) -> Status {
    for (OpenFile* const file : files) {
      HELIO_TRY(desk.work.save(*file));
    }
    return discard(none);
  };
  const std::vector<std::string_view> paths(std::from_range,
                                            std::views::transform(files, &OpenFile::path));
  desk.prompts.push_back({text("Save the changes to {}?", join(paths, ", ")),
                          {},
                          {{"Save", save}, {"Don't save", discard}, {"Cancel"}}});
}

std::vector<OpenFile*> open_scenes(const Workspace& work) {
  return {std::from_range, std::views::transform(work.tabs(), [](const std::unique_ptr<Tab>& tab) {
            return tab->file.get();
          })};
}

void ask_to_quit(Desk& desk) {
  if (desk.prompts.empty()) {
    ask_about_unsaved(desk, open_scenes(desk.work), [&desk] { desk.quits = true; });
  }
}

}  // namespace

void ask_to_close(Desk& desk, Tab& tab) {
  ask_about_unsaved(desk, {tab.file.get()}, [&desk, &tab] { desk.work.close(tab); });
}

std::vector<Action> file_actions(Desk& desk) {
  Workspace& work = desk.work;
  const auto has_scene = [&work] { return work.tab() != nullptr; };
  const auto new_scene = [&desk](bool copies) {
    const auto create = [&work = desk.work, copies](const std::string& path) {
      return work.new_scene(path.ends_with(".scene") ? path : path + ".scene",
                            copies ? work.tab()->context.document.table() : Table());
    };
    desk.prompts.push_back({copies ? "A copy of this scene:" : "A new scene:",
                            desk.folder + "/level.scene",
                            {{"Create", create}, {"Cancel"}}});
  };
  const auto save_all = [&] {
    for (OpenFile* const file : open_scenes(work)) {
      desk.later(
          [&work, file] { return file->document().unsaved() ? work.save(*file) : Status(); });
    }
  };
  return {{"File", "New scene", {ImGuiMod_Ctrl | ImGuiKey_N}, std::bind_front(new_scene, false)},
          {"File",
           "Command palette",
           {ImGuiMod_Ctrl | ImGuiKey_P, ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_P,
            ImGuiMod_Ctrl | ImGuiKey_O},
           [&] { desk.requests.palette = true; }},
          {"File",
           "Save",
           {ImGuiMod_Ctrl | ImGuiKey_S},
           [&] { desk.later([&work] { return work.save(*work.tab()->file); }); },
           has_scene,
           {},
           true},
          {"File", "Save all", {ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_S}, save_all},
          {"File", "Save a copy", {}, std::bind_front(new_scene, true), has_scene},
          {"File",
           "Close scene",
           {ImGuiMod_Ctrl | ImGuiKey_W},
           [&] { ask_to_close(desk, *work.tab()); },
           has_scene},
          {"File", "Project settings", {}, [&] { desk.select_asset("helio.json"); }, {}, {}, true},
          {"File", "Quit", {ImGuiMod_Ctrl | ImGuiKey_Q}, [&] { ask_to_quit(desk); }, {}, {}, true}};
}

}  // namespace helio::editing
