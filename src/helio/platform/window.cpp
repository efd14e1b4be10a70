#include "helio/platform/window.hpp"

#include <algorithm>

#include <SDL3/SDL.h>
#include <SDL3/SDL_vulkan.h>

#include "helio/platform/detail/sdl_controls.hpp"

namespace helio {
namespace {

using enum detail::Source;
using detail::level;

constexpr SDL_InitFlags subsystems = SDL_INIT_VIDEO | SDL_INIT_GAMEPAD;

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const std::string& title, Extent size) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // A finger is no mouse and a pen no finger, and the UI draws what an input method is composing.
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  SDL_SetHint(SDL_HINT_PEN_TOUCH_EVENTS, "0");
  SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
  // Left alone, SDL would fall back on a window that nobody can see.
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11,wayland", SDL_HINT_DEFAULT);
  if (!SDL_InitSubSystem(subsystems)) {
    return fail("there is no display to open a window on ({}); use --headless", SDL_GetError());
  }
  // X11 measures windows in pixels, and leaves it to each program to follow the desktop's scale.
  const float scale = std::max(SDL_GetDisplayContentScale(SDL_GetPrimaryDisplay()), 1.0F);
  const glm::ivec2 scaled(glm::round(Vec2(size.width, size.height) * scale));
  SDL_Window* const window =
      SDL_CreateWindow(title.c_str(), scaled.x, scaled.y,
                       SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
  if (window == nullptr) {
    const Failure failure = fail(
        "cannot open a window ({}); install your GPU's Vulkan driver or Mesa's lavapipe, or use "
        "--headless",
        SDL_GetError());
    SDL_QuitSubSystem(subsystems);
    return failure;
  }
  return std::unique_ptr<Window>(new Window(window));
}

Window::~Window() {
  SDL_DestroyCursor(pointer_);
  SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(subsystems);
}

void Window::poll(std::vector<DeviceEvent>& events) {
  if (std::exchange(was_captured_, captured()) != captured() && captured()) {
    report(MousePosition, 0, {.value = nowhere}, events);
  }
  SDL_Event event;
  while (SDL_PollEvent(&event)) {
    handle(event, events);
  }
}

bool Window::wait(Duration timeout) {
  const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(timeout).count();
  return SDL_WaitEventTimeout(nullptr, static_cast<Sint32>(milliseconds));
}

// SDL itself sends a release for every held key when the focus is lost.
void Window::handle(const SDL_Event& event, std::vector<DeviceEvent>& events) {
  switch (event.type) {
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
      close_requested_ = true;
      break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      handle_key(event, events);
      break;
    case SDL_EVENT_TEXT_INPUT:
      report(TypedText, 0, {.text = event.text.text}, events);
      break;
    case SDL_EVENT_TEXT_EDITING:
      report(ComposedText, 0, {.text = event.edit.text}, events);
      break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
    case SDL_EVENT_MOUSE_MOTION:
      handle_mouse(event, events);
      break;
    case SDL_EVENT_MOUSE_WHEEL:
      report(MouseWheel, 0, {.value = {event.wheel.x, event.wheel.y}}, events);
      break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
      report(MousePosition, 0, {.value = nowhere}, events);
      break;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED:
      handle_finger(event, events);
      break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
      pads_.release_all(events);
      break;
    default:
      pads_.handle(event, events);
  }
}

void Window::handle_key(const SDL_Event& event, std::vector<DeviceEvent>& events) {
  const SDL_KeyboardEvent& key = event.key;
  const auto pressed_with = [&](SDL_Keycode code, SDL_Keymod modifier) {
    return key.down && key.key == code && (key.mod & modifier) != 0;
  };
  if (key.repeat) {
    return;
  }
  if (key.down && key.scancode == SDL_SCANCODE_ESCAPE) {
    SDL_SetWindowRelativeMouseMode(window_, false);
  }
  if (pressed_with(SDLK_RETURN, SDL_KMOD_ALT)) {
    set_fullscreen(!fullscreen());
  } else if (text_area_ && pastes_ && pressed_with(SDLK_V, SDL_KMOD_CTRL)) {
    report(TypedText, 0, {.text = clipboard()}, events);
  } else {
    report(Key, key.scancode, {.value = level(key.down)}, events);
  }
}

void Window::handle_mouse(const SDL_Event& event, std::vector<DeviceEvent>& events) {
  const bool moved = event.type == SDL_EVENT_MOUSE_MOTION;
  const bool waits = (cursor_ == Cursor::Auto || cursor_ == Cursor::Captured) && !captured();
  if (waits && !moved && event.button.down) {
    SDL_SetWindowRelativeMouseMode(window_, true);
    return;
  }
  if (!captured()) {
    const Vec2 at =
        moved ? Vec2(event.motion.x, event.motion.y) : Vec2(event.button.x, event.button.y);
    report(MousePosition, 0, {.value = at * SDL_GetWindowPixelDensity(window_)}, events);
  }
  if (!moved) {
    report(MouseButton, event.button.button, {.value = level(event.button.down)}, events);
  } else if (!waits) {
    report(MouseMotion, 0, {.value = {event.motion.xrel, event.motion.yrel}}, events);
  }
}

void Window::handle_finger(const SDL_Event& event, std::vector<DeviceEvent>& events) {
  const SDL_TouchFingerEvent& touch = event.tfinger;
  const bool down = event.type == SDL_EVENT_FINGER_DOWN;
  auto* const finger = std::ranges::find(fingers_, down ? 0 : touch.fingerID);
  if (finger == fingers_.end()) {
    return;
  }
  const auto number = static_cast<std::uint8_t>(finger - fingers_.begin());
  const Vec2 at = event.type == SDL_EVENT_FINGER_CANCELED
                      ? nowhere
                      : Vec2(touch.x, touch.y) * Vec2(size().width, size().height);
  report(FingerPosition, 0, {.value = at, .device = number}, events);
  if (event.type != SDL_EVENT_FINGER_MOTION) {
    *finger = down ? touch.fingerID : 0;
    report(FingerContact, 0, {.value = level(down), .device = number}, events);
  }
}

void Window::set_title(const std::string& title) {
  SDL_SetWindowTitle(window_, title.c_str());
}

void Window::set_fullscreen(bool on) {
  SDL_SetWindowFullscreen(window_, on);
}

bool Window::fullscreen() const {
  return (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
}

Extent Window::size() const {
  int width = 0;
  int height = 0;
  if ((SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) == 0) {
    SDL_GetWindowSizeInPixels(window_, &width, &height);
  }
  return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

bool Window::captured() const {
  return SDL_GetWindowRelativeMouseMode(window_);
}

void Window::set_cursor(Cursor cursor) {
  if (std::exchange(cursor_, cursor) == cursor) {
    return;
  }
  if (cursor != Cursor::Auto) {
    SDL_SetWindowRelativeMouseMode(window_, cursor == Cursor::Captured);
  }
  if (cursor == Cursor::Hidden) {
    SDL_HideCursor();
  } else {
    SDL_ShowCursor();
  }
}

void Window::set_pointer_shape(PointerShape shape) {
  constexpr std::array shapes = {SDL_SYSTEM_CURSOR_DEFAULT, SDL_SYSTEM_CURSOR_TEXT,
                                 SDL_SYSTEM_CURSOR_POINTER, SDL_SYSTEM_CURSOR_EW_RESIZE,
                                 SDL_SYSTEM_CURSOR_NS_RESIZE};
  if (std::exchange(shape_, shape) != shape) {
    SDL_Cursor* const old =
        std::exchange(pointer_, SDL_CreateSystemCursor(shapes[std::to_underlying(shape)]));
    SDL_SetCursor(pointer_);
    SDL_DestroyCursor(old);
  }
}

float Window::scale() const {
  return std::max(SDL_GetWindowDisplayScale(window_), 1.0F);
}

std::string Window::clipboard() {
  const std::unique_ptr<char, void (*)(void*)> content(SDL_GetClipboardText(), SDL_free);
  return content ? content.get() : "";
}

void Window::set_clipboard(const std::string& content) {
  SDL_SetClipboardText(content.c_str());
}

void Window::take_text(std::optional<Vec4> area, bool pastes) {
  pastes_ = pastes;
  const std::optional<Vec4> before = std::exchange(text_area_, area);
  if (area && area != before) {
    const glm::ivec4 points(*area / SDL_GetWindowPixelDensity(window_));
    const SDL_Rect place{points.x, points.y, points.z, points.w};
    SDL_SetTextInputArea(window_, &place, 0);
  }
  if (area && !before) {
    SDL_StartTextInput(window_);
  } else if (before && !area) {
    SDL_StopTextInput(window_);
  }
}

std::span<const char* const> Window::vulkan_extensions() {
  Uint32 count = 0;
  const char* const* const names = SDL_Vulkan_GetInstanceExtensions(&count);
  return {names, count};
}

Result<void*> Window::create_vulkan_surface(void* instance) const {
  VkSurfaceKHR surface = nullptr;
  if (!SDL_Vulkan_CreateSurface(window_, static_cast<VkInstance>(instance), nullptr, &surface)) {
    return fail("cannot draw into the window: {}", SDL_GetError());
  }
  return surface;
}

}  // namespace helio
