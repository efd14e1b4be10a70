#include "helio/editor/panels/frame.hpp"

#include "helio/editor/panels/notices.hpp"

namespace helio::editing {
namespace {

void draw_panel(const char* name, const Area& area, const std::function<void()>& draw,
                ImGuiWindowFlags flags = 0) {
  ImGui::SetCursorScreenPos(to_gui(area.min));
  if (ImGui::BeginChild(name, to_gui(glm::max(area.size(), Vec2(1))),
                        ImGuiChildFlags_AlwaysUseWindowPadding, flags)) {
    draw();
  }
  ImGui::EndChild();
}

/// The gap between two panels, which changes `length` by `way` times the mouse's motion.
void draw_splitter(Desk& desk, const char* name, const Area& area, Vec2 way, float& length) {
  ImGui::SetCursorScreenPos(to_gui(area.min));
  ImGui::InvisibleButton(name, to_gui(glm::max(area.size(), Vec2(1))));
  desk.gui.mark(text("splitter:{}", name));
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(way.x != 0 ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(to_gui(area.min), to_gui(area.max), ink::accent);
  }
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    length = std::max(
        length + glm::dot(from_gui(ImGui::GetMousePos()) - area.center(), way) / desk.gui.scale(),
        80.0F);
  }
}

}  // namespace

void WindowFrame::draw() {
  Layout& layout = desk_.layout;
  const Vec2 window = from_gui(ImGui::GetIO().DisplaySize);
  const float scale = desk_.gui.scale();
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(to_gui(window));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("editor", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_MenuBar | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
  actions_.take_shortcuts();
  draw_menus();

  // In a small window the panels give way, and have their own sizes again in a larger one.
  const auto fitted = [&](float& length, float most) {
    length = ImGui::IsMouseDown(ImGuiMouseButton_Left)
                 ? std::min(length, std::max(most / scale, 80.0F))
                 : length;
    return std::round(std::min(length * scale, most));
  };
  const float gap = std::round(4 * scale);
  const float top = ImGui::GetFrameHeight() + gap;
  const float end = window.y - ImGui::GetFrameHeight() - gap;
  const float left = fitted(layout.left, 0.25F * window.x);
  const float right = window.x - fitted(layout.right, 0.35F * window.x);
  const float bottom = end - fitted(layout.bottom, 0.5F * (end - top));
  // First, so that a click elsewhere ends what is being typed before it changes the selection.
  draw_panel("inspector", {{right, top}, {window.x, end}}, [&] { inspector_.draw(); });
  draw_panel("hierarchy", {{0, top}, {left, bottom - gap}}, [&] { hierarchy_.draw(); });
  draw_panel("tray", {{0, bottom}, {right - gap, end}}, [&] { draw_tray(); });
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gap, gap});
  draw_panel(
      "scene", {{left + gap, top}, {right - gap, bottom - gap}},
      [&] {
        ImGui::PopStyleVar();
        draw_scene();
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gap, gap});
      },
      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  draw_splitter(desk_, "left", {{left, top}, {left + gap, bottom - gap}}, {1, 0}, layout.left);
  draw_splitter(desk_, "right", {{right - gap, top}, {right, end}}, {-1, 0}, layout.right);
  draw_splitter(desk_, "bottom", {{0, bottom - gap}, {right - gap, bottom}}, {0, -1},
                layout.bottom);
  ImGui::SetCursorScreenPos({2 * gap, end + gap});
  draw_status();
  draw_palette(desk_, actions_);
  draw_prompts(desk_);
  ImGui::End();
}

void WindowFrame::draw_menus() {
  if (!ImGui::BeginMenuBar()) {
    return;
  }
  for (const char* const menu : {"File", "Edit", "Add", "View", "Play"}) {
    if (ImGui::BeginMenu(menu)) {
      actions_.draw_menu(menu);
      ImGui::EndMenu();
    } else {
      desk_.gui.mark(text("menu:{}", menu));
    }
  }
  ImGui::EndMenuBar();
}

void WindowFrame::draw_scene() {
  Tab* const tab = desk_.work.tab();
  if (tab == nullptr) {
    wrapped("No scene is open. Double-click one below, or make one with Ctrl+N.", ink::faint);
    return;
  }
  draw_tabs();
  draw_toolbar();
  draw_file_notices(desk_, *tab);
  const bool runs = desk_.work.run() != nullptr;
  viewport_.draw(runs ? ImGui::GetFrameHeightWithSpacing() : 0);
  if (runs) {
    draw_timeline();
  }
}

void WindowFrame::draw_tabs() {
  Workspace& work = desk_.work;
  if (!ImGui::BeginTabBar(
          "scenes", ImGuiTabBarFlags_DrawSelectedOverline | ImGuiTabBarFlags_FittingPolicyScroll)) {
    return;
  }
  const bool follows = std::exchange(shown_tab_, work.tab()) != work.tab();
  for (const std::unique_ptr<Tab>& tab : work.tabs()) {
    const std::string& path = tab->file->path();
    bool stays = true;
    const ImGuiTabItemFlags flags =
        (tab->context.document.unsaved() ? ImGuiTabItemFlags_UnsavedDocument : 0) |
        (follows && tab.get() == work.tab() ? ImGuiTabItemFlags_SetSelected : 0) |
        ImGuiTabItemFlags_NoAssumedClosure;
    if (ImGui::BeginTabItem(text("{}###{}", Path(path).stem().string(), path).c_str(), &stays,
                            flags)) {
      ImGui::EndTabItem();
    }
    desk_.gui.mark("tab:" + path);
    tooltip(path);
    if (!stays) {
      ask_to_close(desk_, *tab);
    } else if (ImGui::IsItemClicked()) {
      open_asset(desk_, path);
    }
  }
  ImGui::EndTabBar();
}

void WindowFrame::tool(std::string_view name, const char* words, Icon icon) {
  const Action& action = actions_.named(name);
  const bool on = action.checked && action.checked();
  ImGui::BeginDisabled(!action.available());
  if (words != nullptr ? toggle_button(words, on) : icon_button(action.name.c_str(), icon, on)) {
    action.run();
  }
  ImGui::EndDisabled();
  desk_.gui.mark("tool:" + action.name);
  tooltip(action.keys.empty() ? action.name : text("{} ({})", action.name, shortcut_of(action)));
  ImGui::SameLine(0, em() / 7);
}

void WindowFrame::draw_toolbar() {
  Layout& layout = desk_.layout;
  const auto gap = [] { ImGui::SameLine(0, 0.8F * em()); };
  tool("Play or stop", nullptr, desk_.work.playing() != nullptr ? Icon::Stop : Icon::Play);
  tool("Pause", nullptr, Icon::Pause);
  tool("Step", nullptr, Icon::Step);
  gap();
  for (const char* const name : {"Move", "Rotate", "Scale"}) {
    tool(name, name);
  }
  gap();
  tool("Local axes", "Local");
  tool("Snap", "Snap");
  const std::array steps = {&layout.snap_metres, &layout.snap_degrees, &layout.snap_scale};
  const std::array units = {"%g m", "%g°", "×%g"};
  ImGui::SetNextItemWidth(3.6F * em());
  ImGui::DragFloat("##step", steps[std::to_underlying(layout.tool)], 0.05F, 0.001F, 360,
                   units[std::to_underlying(layout.tool)], ImGuiSliderFlags_AlwaysClamp);
  desk_.gui.mark("snap");
  tooltip("The step that it snaps by. Holding Ctrl switches snapping for one drag.");
  gap();
  for (const char* const name : {"Grid", "Colliders", "Navigation", "Game camera"}) {
    tool(name, name);
  }
  ImGui::NewLine();
}

void WindowFrame::draw_timeline() {
  HostedRun& run = *desk_.work.run();
  tool("Take over from here", "Take over");
  auto tick = static_cast<int>(run.simulation().tick());
  const auto last = static_cast<int>(run.last_tick());
  ImGui::SetNextItemWidth(-9.5F * em());
  if (ImGui::SliderInt("##tick", &tick, 0, last, "", ImGuiSliderFlags_NoInput)) {
    run.hold(true);
    desk_.later([&work = desk_.work, tick] {
      return work.run() != nullptr ? work.run()->seek(tick) : Status();
    });
  }
  desk_.gui.mark("timeline");
  ImGui::SameLine();
  label(text("Tick {} of {}", tick, last));
}

void WindowFrame::draw_tray() {
  if (!ImGui::BeginTabBar("trays", ImGuiTabBarFlags_DrawSelectedOverline)) {
    return;
  }
  const std::string wanted = std::exchange(desk_.requests.tray, {});
  const auto problems = std::ranges::count_if(
      console_.messages(), [](const Message& one) { return one.severity != Severity::Info; });
  const auto page = [&](const char* name, std::string_view aside,
                        const std::function<void()>& draw) {
    const bool open = ImGui::BeginTabItem(text("{0}{1}###{0}", name, aside).c_str(), nullptr,
                                          wanted == name ? ImGuiTabItemFlags_SetSelected : 0);
    desk_.gui.mark(text("tray:{}", name));
    if (open) {
      draw();
      ImGui::EndTabItem();
    }
  };
  page("Assets", "", [&] { assets_.draw(); });
  page("Console", problems != 0 ? text(" ({})", problems) : "", [&] { console_.draw(); });
  page("Profile", "", [&] { draw_profile(desk_); });
  page("History", "", [&] { draw_history(desk_); });
  ImGui::EndTabBar();
}

void WindowFrame::draw_status() {
  const Workspace& work = desk_.work;
  if (work.cook().busy()) {
    ImGui::ProgressBar(work.cook().progress(), {9 * em(), em()}, "Importing");
    ImGui::SameLine();
  }
  Message shown = console_.messages().empty() ? Message() : console_.messages().back();
  if (work.playing() != nullptr && work.run() == nullptr) {
    shown = {Severity::Info, "Starting the game"};
  } else if (shown.severity == Severity::Info && !work.cook_fault().empty()) {
    shown = {Severity::Fault, work.cook_fault()};
  }
  if (list_item(shown.words.substr(0, shown.words.find('\n')), false,
                shown.severity == Severity::Info ? ink::faint : ink_of(shown.severity))) {
    desk_.requests.tray = "Console";
    go_to(desk_, subject_of(shown.words));
  }
}

}  // namespace helio::editing
