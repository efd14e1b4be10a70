#include "helio/editor/panels/actions.hpp"

namespace helio::editing {

std::vector<Action> view_actions(Desk& desk) {
  Layout& layout = desk.layout;
  const auto has_scene = [&desk] { return desk.work.tab() != nullptr && desk.work.tab()->eye; };
  const auto tool = [&](std::string name, ImGuiKey key, Tool which) {
    return Action{"View", std::move(name),
                  {key},  [&layout, which] { layout.tool = which; },
                  {},     [&layout, which] { return layout.tool == which; }};
  };
  const auto flag = [](std::string name, std::vector<ImGuiKeyChord> keys, bool& on,
                       bool after_gap = false) {
    return Action{"View", std::move(name),      std::move(keys), [&on] { on = !on; },
                  {},     [&on] { return on; }, after_gap};
  };
  const auto from = [&](std::string name, ImGuiKey key, float yaw, float pitch) {
    const auto turn = [&desk, yaw, pitch] {
      desk.work.tab()->eye->yaw = yaw;
      desk.work.tab()->eye->pitch = pitch;
    };
    return Action{"View", std::move(name), {key}, turn, has_scene};
  };
  const auto zoom = [&](std::string name, ImGuiKeyChord key, float step) {
    return Action{"View",
                  std::move(name),
                  {ImGuiMod_Ctrl | key},
                  [&layout, step] { layout.zoom = std::clamp(layout.zoom + step, 0.75F, 3.0F); },
                  {},
                  {},
                  step > 0};
  };
  const auto switch_camera = [&desk] {
    bool& other = desk.work.run() != nullptr ? desk.editor_camera : desk.game_camera;
    other = !other;
    desk.game_has_keys = false;
  };
  const auto show_all = [&desk] {
    for (const std::string& uid : UidSet(desk.work.tab()->hidden)) {
      desk.work.set_hidden(uid, false);
    }
  };
  return {tool("Move", ImGuiKey_W, Tool::Move),
          tool("Rotate", ImGuiKey_E, Tool::Rotate),
          tool("Scale", ImGuiKey_R, Tool::Scale),
          flag("Local axes", {ImGuiKey_T}, layout.local),
          flag("Snap", {ImGuiKey_Y}, layout.snaps),
          {"View",
           "Frame the selection",
           {ImGuiKey_F},
           [&desk] { desk.requests.frame = true; },
           has_scene,
           {},
           true},
          from("From the front", ImGuiKey_1, 0, 0),
          from("From the side", ImGuiKey_3, pi / 2, 0),
          from("From above", ImGuiKey_7, 0, -pi / 2),
          {"View",
           "Orthographic",
           {ImGuiKey_5},
           [&desk] { desk.work.tab()->eye->flat ^= true; },
           has_scene,
           [&desk, has_scene] { return has_scene() && desk.work.tab()->eye->flat; }},
          {"View",
           "Game camera",
           {ImGuiKey_0},
           switch_camera,
           has_scene,
           [&desk] { return desk.shows_game_camera(); }},
          flag("Grid", {ImGuiKey_G}, layout.grid, true),
          flag("Icons", {ImGuiKey_I}, layout.icons),
          flag("Colliders", {ImGuiKey_C}, layout.colliders),
          flag("Navigation", {ImGuiKey_N}, layout.navigation),
          {"View", "Show all nodes", {ImGuiMod_Shift | ImGuiKey_H}, show_all, has_scene},
          zoom("Larger text", ImGuiKey_Equal, 0.25F),
          zoom("Smaller text", ImGuiKey_Minus, -0.25F)};
}

std::vector<Action> play_actions(Desk& desk) {
  Workspace& work = desk.work;
  const auto runs = [&work] { return work.run() != nullptr; };
  const auto play_or_stop = [&]() -> Status {
    desk.game_has_keys = work.playing() == nullptr;
    desk.editor_camera = false;
    if (desk.game_has_keys) {
      return work.play(false);
    }
    work.stop();
    return {};
  };
  const auto pause = [&] {
    work.run()->hold(!work.run()->held());
    desk.game_has_keys = !work.run()->held();
  };
  const auto step = [&work](bool back) {
    HostedRun& run = *work.run();
    run.hold(true);
    if (!back) {
      run.step();
    } else if (run.simulation().tick() > 0) {
      work.console().note(run.seek(run.simulation().tick() - 1));
    }
  };
  const auto take_over = [&] {
    desk.game_has_keys = work.console().note(work.run()->take_over());
    work.run()->hold(false);
  };
  return {{"Play",
           "Play or stop",
           {ImGuiKey_F5},
           [&desk, play_or_stop] { desk.later(play_or_stop); },
           [&work] { return work.tab() != nullptr; },
           [&work] { return work.playing() != nullptr; }},
          {"Play",
           "Pause",
           {ImGuiKey_F9},
           pause,
           runs,
           [&work, runs] { return runs() && work.run()->held(); }},
          {"Play", "Step", {ImGuiKey_F10}, [step] { step(false); }, runs},
          {"Play", "Step back", {ImGuiKey_F7}, [step] { step(true); }, runs},
          {"Play", "Take over from here", {ImGuiKey_F4}, take_over, [&work, runs] {
             return runs() && work.run()->simulation().tick() < work.run()->last_tick();
           }}};
}

}  // namespace helio::editing
