// A resizable window, and the keyboard, mouse and gamepads that go with it. Use it only from the
// thread that opened it, and keep one open at a time.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "helio/core/error.hpp"
#include "helio/core/image.hpp"
#include "helio/platform/controls.hpp"

struct SDL_Window;
union SDL_Event;

namespace helio {

class Window {
 public:
  /// Fails where there is no display. Vulkan's drivers must be findable before this is called.
  static Result<std::unique_ptr<Window>> open(const std::string& title, Extent size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Appends what the devices did since the last call. Losing the focus, or a gamepad, releases
  /// whatever was held.
  void poll(std::vector<DeviceEvent>& events);

  [[nodiscard]] bool close_requested() const { return close_requested_; }
  /// In pixels. Empty while the window is minimised.
  [[nodiscard]] Extent size() const;

  void set_title(const std::string& title);
  /// It covers its display, at the display's own resolution. Alt+Enter switches this too.
  void set_fullscreen(bool on);
  [[nodiscard]] bool fullscreen() const;

  /// For games that turn the view with the mouse: a click in the window hides and holds the
  /// pointer, and Escape lets it go. The mouse reports motion only while it is held.
  void capture_pointer_on_click(bool enabled);

  /// The instance extensions that `create_vulkan_surface` needs.
  [[nodiscard]] static std::span<const char* const> vulkan_extensions();
  /// Takes a `VkInstance` and gives a `VkSurfaceKHR`, which the caller destroys.
  [[nodiscard]] Result<void*> create_vulkan_surface(void* instance) const;

 private:
  explicit Window(SDL_Window* window) : window_(window) {}

  void handle(const SDL_Event& event, std::vector<DeviceEvent>& events);
  void handle_pad_axis(int axis, float value, std::vector<DeviceEvent>& events);
  void release_pad(std::vector<DeviceEvent>& events);

  SDL_Window* window_;
  std::array<float, 4> stick_axes_{};
  bool capture_on_click_ = false;
  bool close_requested_ = false;
};

}  // namespace helio
