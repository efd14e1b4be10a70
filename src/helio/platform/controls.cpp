#include "helio/platform/controls.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <SDL3/SDL.h>

#include "helio/platform/detail/sdl_controls.hpp"

namespace helio {
namespace {

using enum detail::Source;

struct Row {
  std::string_view name;
  detail::Source source;
  int code;
};

constexpr auto rows = std::to_array<Row>({
    {"key/a", Key, SDL_SCANCODE_A},
    {"key/b", Key, SDL_SCANCODE_B},
    {"key/c", Key, SDL_SCANCODE_C},
    {"key/d", Key, SDL_SCANCODE_D},
    {"key/e", Key, SDL_SCANCODE_E},
    {"key/f", Key, SDL_SCANCODE_F},
    {"key/g", Key, SDL_SCANCODE_G},
    {"key/h", Key, SDL_SCANCODE_H},
    {"key/i", Key, SDL_SCANCODE_I},
    {"key/j", Key, SDL_SCANCODE_J},
    {"key/k", Key, SDL_SCANCODE_K},
    {"key/l", Key, SDL_SCANCODE_L},
    {"key/m", Key, SDL_SCANCODE_M},
    {"key/n", Key, SDL_SCANCODE_N},
    {"key/o", Key, SDL_SCANCODE_O},
    {"key/p", Key, SDL_SCANCODE_P},
    {"key/q", Key, SDL_SCANCODE_Q},
    {"key/r", Key, SDL_SCANCODE_R},
    {"key/s", Key, SDL_SCANCODE_S},
    {"key/t", Key, SDL_SCANCODE_T},
    {"key/u", Key, SDL_SCANCODE_U},
    {"key/v", Key, SDL_SCANCODE_V},
    {"key/w", Key, SDL_SCANCODE_W},
    {"key/x", Key, SDL_SCANCODE_X},
    {"key/y", Key, SDL_SCANCODE_Y},
    {"key/z", Key, SDL_SCANCODE_Z},
    {"key/0", Key, SDL_SCANCODE_0},
    {"key/1", Key, SDL_SCANCODE_1},
    {"key/2", Key, SDL_SCANCODE_2},
    {"key/3", Key, SDL_SCANCODE_3},
    {"key/4", Key, SDL_SCANCODE_4},
    {"key/5", Key, SDL_SCANCODE_5},
    {"key/6", Key, SDL_SCANCODE_6},
    {"key/7", Key, SDL_SCANCODE_7},
    {"key/8", Key, SDL_SCANCODE_8},
    {"key/9", Key, SDL_SCANCODE_9},
    {"key/f1", Key, SDL_SCANCODE_F1},
    {"key/f2", Key, SDL_SCANCODE_F2},
    {"key/f3", Key, SDL_SCANCODE_F3},
    {"key/f4", Key, SDL_SCANCODE_F4},
    {"key/f5", Key, SDL_SCANCODE_F5},
    {"key/f6", Key, SDL_SCANCODE_F6},
    {"key/f7", Key, SDL_SCANCODE_F7},
    {"key/f8", Key, SDL_SCANCODE_F8},
    {"key/f9", Key, SDL_SCANCODE_F9},
    {"key/f10", Key, SDL_SCANCODE_F10},
    {"key/f11", Key, SDL_SCANCODE_F11},
    {"key/f12", Key, SDL_SCANCODE_F12},
    {"key/space", Key, SDL_SCANCODE_SPACE},
    {"key/enter", Key, SDL_SCANCODE_RETURN},
    {"key/escape", Key, SDL_SCANCODE_ESCAPE},
    {"key/tab", Key, SDL_SCANCODE_TAB},
    {"key/backspace", Key, SDL_SCANCODE_BACKSPACE},
    {"key/up", Key, SDL_SCANCODE_UP},
    {"key/down", Key, SDL_SCANCODE_DOWN},
    {"key/left", Key, SDL_SCANCODE_LEFT},
    {"key/right", Key, SDL_SCANCODE_RIGHT},
    {"key/left_shift", Key, SDL_SCANCODE_LSHIFT},
    {"key/right_shift", Key, SDL_SCANCODE_RSHIFT},
    {"key/left_ctrl", Key, SDL_SCANCODE_LCTRL},
    {"key/right_ctrl", Key, SDL_SCANCODE_RCTRL},
    {"key/left_alt", Key, SDL_SCANCODE_LALT},
    {"key/right_alt", Key, SDL_SCANCODE_RALT},
    {"key/caps_lock", Key, SDL_SCANCODE_CAPSLOCK},
    {"key/insert", Key, SDL_SCANCODE_INSERT},
    {"key/delete", Key, SDL_SCANCODE_DELETE},
    {"key/home", Key, SDL_SCANCODE_HOME},
    {"key/end", Key, SDL_SCANCODE_END},
    {"key/page_up", Key, SDL_SCANCODE_PAGEUP},
    {"key/page_down", Key, SDL_SCANCODE_PAGEDOWN},
    {"key/minus", Key, SDL_SCANCODE_MINUS},
    {"key/equals", Key, SDL_SCANCODE_EQUALS},
    {"key/left_bracket", Key, SDL_SCANCODE_LEFTBRACKET},
    {"key/right_bracket", Key, SDL_SCANCODE_RIGHTBRACKET},
    {"key/backslash", Key, SDL_SCANCODE_BACKSLASH},
    {"key/semicolon", Key, SDL_SCANCODE_SEMICOLON},
    {"key/apostrophe", Key, SDL_SCANCODE_APOSTROPHE},
    {"key/grave", Key, SDL_SCANCODE_GRAVE},
    {"key/comma", Key, SDL_SCANCODE_COMMA},
    {"key/period", Key, SDL_SCANCODE_PERIOD},
    {"key/slash", Key, SDL_SCANCODE_SLASH},
    {"key/keypad_0", Key, SDL_SCANCODE_KP_0},
    {"key/keypad_1", Key, SDL_SCANCODE_KP_1},
    {"key/keypad_2", Key, SDL_SCANCODE_KP_2},
    {"key/keypad_3", Key, SDL_SCANCODE_KP_3},
    {"key/keypad_4", Key, SDL_SCANCODE_KP_4},
    {"key/keypad_5", Key, SDL_SCANCODE_KP_5},
    {"key/keypad_6", Key, SDL_SCANCODE_KP_6},
    {"key/keypad_7", Key, SDL_SCANCODE_KP_7},
    {"key/keypad_8", Key, SDL_SCANCODE_KP_8},
    {"key/keypad_9", Key, SDL_SCANCODE_KP_9},
    {"key/keypad_enter", Key, SDL_SCANCODE_KP_ENTER},
    {"key/keypad_plus", Key, SDL_SCANCODE_KP_PLUS},
    {"key/keypad_minus", Key, SDL_SCANCODE_KP_MINUS},
    {"text/typed", TypedText, 0},
    {"text/composing", ComposedText, 0},
    {"mouse/left", MouseButton, SDL_BUTTON_LEFT},
    {"mouse/middle", MouseButton, SDL_BUTTON_MIDDLE},
    {"mouse/right", MouseButton, SDL_BUTTON_RIGHT},
    {"mouse/back", MouseButton, SDL_BUTTON_X1},
    {"mouse/forward", MouseButton, SDL_BUTTON_X2},
    {"mouse/delta", MouseMotion, 0},
    {"mouse/wheel", MouseWheel, 0},
    {"mouse/position", MousePosition, 0},
    {"pad/connected", PadPlug, 0},
    {"pad/south", PadButton, SDL_GAMEPAD_BUTTON_SOUTH},
    {"pad/east", PadButton, SDL_GAMEPAD_BUTTON_EAST},
    {"pad/west", PadButton, SDL_GAMEPAD_BUTTON_WEST},
    {"pad/north", PadButton, SDL_GAMEPAD_BUTTON_NORTH},
    {"pad/back", PadButton, SDL_GAMEPAD_BUTTON_BACK},
    {"pad/start", PadButton, SDL_GAMEPAD_BUTTON_START},
    {"pad/left_shoulder", PadButton, SDL_GAMEPAD_BUTTON_LEFT_SHOULDER},
    {"pad/right_shoulder", PadButton, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER},
    {"pad/left_stick_press", PadButton, SDL_GAMEPAD_BUTTON_LEFT_STICK},
    {"pad/right_stick_press", PadButton, SDL_GAMEPAD_BUTTON_RIGHT_STICK},
    {"pad/up", PadButton, SDL_GAMEPAD_BUTTON_DPAD_UP},
    {"pad/down", PadButton, SDL_GAMEPAD_BUTTON_DPAD_DOWN},
    {"pad/left", PadButton, SDL_GAMEPAD_BUTTON_DPAD_LEFT},
    {"pad/right", PadButton, SDL_GAMEPAD_BUTTON_DPAD_RIGHT},
    {"pad/left_trigger", PadTrigger, SDL_GAMEPAD_AXIS_LEFT_TRIGGER},
    {"pad/right_trigger", PadTrigger, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER},
    {"pad/left_stick", PadStick, SDL_GAMEPAD_AXIS_LEFTX},
    {"pad/right_stick", PadStick, SDL_GAMEPAD_AXIS_RIGHTX},
    {"touch/contact", FingerContact, 0},
    {"touch/position", FingerPosition, 0},
    {"touch/delta", FingerMotion, 0},
    {"touch/button_1", ScreenButton, 0},
    {"touch/button_2", ScreenButton, 1},
    {"touch/button_3", ScreenButton, 2},
    {"touch/button_4", ScreenButton, 3},
    {"touch/left_stick", ScreenStick, 0},
    {"touch/right_stick", ScreenStick, 1},
});

constexpr ControlKind kind_of(detail::Source source) {
  switch (source) {
    case TypedText:
    case ComposedText:
      return ControlKind::Text;
    case MouseMotion:
    case MouseWheel:
    case FingerMotion:
      return ControlKind::Motion;
    case MousePosition:
    case FingerPosition:
      return ControlKind::Position;
    case PadTrigger:
      return ControlKind::Trigger;
    case PadStick:
    case ScreenStick:
      return ControlKind::Stick;
    default:
      return ControlKind::Button;
  }
}

constexpr DeviceKind device_of(detail::Source source) {
  if (source >= FingerContact) {
    return DeviceKind::Touch;
  }
  return source >= PadPlug ? DeviceKind::Pad : DeviceKind::Keys;
}

constexpr auto controls = [] {
  std::array<ControlInfo, rows.size()> infos{};
  std::ranges::transform(rows, infos.begin(), [](const Row& row) {
    return ControlInfo{row.name, kind_of(row.source), device_of(row.source)};
  });
  return infos;
}();

}  // namespace

std::span<const ControlInfo> all_controls() {
  return controls;
}

Result<Control> find_control(std::string_view name) {
  if (const auto* const found = std::ranges::find(rows, name, &Row::name); found != rows.end()) {
    return static_cast<Control>(found - rows.begin());
  }
  std::vector<std::string_view> names(rows.size());
  std::ranges::transform(rows, names.begin(), &Row::name);
  const std::string guess = suggest(name, names);
  return fail("unknown control \"{}\"{}", name,
              guess.empty() ? "; controls look like key/space, mouse/left or pad/south" : guess);
}

std::string label_of(Control control) {
  const auto& [name, source, code] = rows[control];
  if (source == Key && SDL_WasInit(SDL_INIT_VIDEO) != 0) {
    const SDL_Keycode key =
        SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(code), SDL_KMOD_NONE, false);
    if (key > SDLK_SPACE && key != SDLK_DELETE && key < SDLK_EXTENDED_MASK) {
      return SDL_GetKeyName(key);
    }
  }
  const bool pad_arrow = source == PadButton && code >= SDL_GAMEPAD_BUTTON_DPAD_UP;
  std::string label = pad_arrow ? "D-Pad " : "";
  label += name.starts_with("mouse/") ? name : name.substr(name.find('/') + 1);
  for (char before = ' '; char& letter : label) {
    letter = letter == '_' || letter == '/' ? ' ' : letter;
    before = letter = before == ' ' ? static_cast<char>(SDL_toupper(letter)) : letter;
  }
  return label;
}

void detail::report(Source source, int code, DeviceEvent event, std::vector<DeviceEvent>& events) {
  const auto* const found = std::ranges::find_if(
      rows, [&](const Row& row) { return row.source == source && row.code == code; });
  if (found != rows.end()) {
    event.control = static_cast<Control>(found - rows.begin());
    events.push_back(std::move(event));
  }
}

}  // namespace helio
