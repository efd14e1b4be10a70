#include "helio/platform/window.hpp"

#include <algorithm>

#include <SDL3/SDL.h>
#include <SDL3/SDL_vulkan.h>

#include "helio/platform/detail/sdl_controls.hpp"

namespace helio {
namespace {

using enum detail::Source;

constexpr SDL_InitFlags subsystems = SDL_INIT_VIDEO | SDL_INIT_GAMEPAD;

void report(detail::Source source, int code, Vec2 value, std::vector<DeviceEvent>& events) {
  if (const auto control = detail::control_for(source, code)) {
    events.push_back({*control, value});
  }
}

Vec2 level(bool down) {
  return {down ? 1 : 0, 0};
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const std::string& title, Extent size) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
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
  SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(subsystems);
}

void Window::poll(std::vector<DeviceEvent>& events) {
  SDL_Event event;
  while (SDL_PollEvent(&event)) {
    handle(event, events);
  }
}

// SDL itself sends a release for every held key when the focus is lost.
void Window::handle(const SDL_Event& event, std::vector<DeviceEvent>& events) {
  const bool pointer_free = capture_on_click_ && !SDL_GetWindowRelativeMouseMode(window_);
  switch (event.type) {
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
      close_requested_ = true;
      break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      if (event.key.scancode == SDL_SCANCODE_ESCAPE) {
        SDL_SetWindowRelativeMouseMode(window_, false);
      }
      if (event.key.repeat) {
        break;
      }
      if (event.key.down && event.key.scancode == SDL_SCANCODE_RETURN &&
          (event.key.mod & SDL_KMOD_ALT) != 0) {
        set_fullscreen(!fullscreen());
      } else {
        report(Key, event.key.scancode, level(event.key.down), events);
      }
      break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      if (pointer_free && event.button.down) {
        SDL_SetWindowRelativeMouseMode(window_, true);
      } else {
        report(MouseButton, event.button.button, level(event.button.down), events);
      }
      break;
    case SDL_EVENT_MOUSE_MOTION:
      if (!pointer_free) {
        report(MouseMotion, 0, {event.motion.xrel, event.motion.yrel}, events);
      }
      break;
    case SDL_EVENT_MOUSE_WHEEL:
      report(MouseWheel, 0, {event.wheel.x, event.wheel.y}, events);
      break;
    case SDL_EVENT_GAMEPAD_ADDED:
      SDL_OpenGamepad(event.gdevice.which);
      break;
    case SDL_EVENT_GAMEPAD_REMOVED:
      SDL_CloseGamepad(SDL_GetGamepadFromID(event.gdevice.which));
      release_pad(events);
      break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
      release_pad(events);
      break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      report(PadButton, event.gbutton.button, level(event.gbutton.down), events);
      break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
      handle_pad_axis(
          event.gaxis.axis,
          std::max(static_cast<float>(event.gaxis.value) / SDL_JOYSTICK_AXIS_MAX, -1.0F), events);
      break;
    default:
      break;
  }
}

void Window::handle_pad_axis(int axis, float value, std::vector<DeviceEvent>& events) {
  if (std::cmp_greater_equal(axis, stick_axes_.size())) {
    report(PadTrigger, axis, {value, 0}, events);
    return;
  }
  stick_axes_[axis] = value;
  const int x_axis = axis & ~1;  // SDL numbers them left x, left y, right x, right y; y is down.
  report(PadStick, x_axis, {stick_axes_[x_axis], -stick_axes_[x_axis + 1]}, events);
}

void Window::release_pad(std::vector<DeviceEvent>& events) {
  for (int axis = 0; axis < SDL_GAMEPAD_AXIS_COUNT; ++axis) {
    handle_pad_axis(axis, 0, events);
  }
  for (int button = 0; button < SDL_GAMEPAD_BUTTON_COUNT; ++button) {
    report(PadButton, button, level(false), events);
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

void Window::capture_pointer_on_click(bool enabled) {
  if (std::exchange(capture_on_click_, enabled) && !enabled) {
    SDL_SetWindowRelativeMouseMode(window_, false);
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
