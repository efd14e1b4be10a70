// A resizable window, and the devices that go with it. Use it only from the thread that opened it,
// and keep one open at a time.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "helio/core/error.hpp"
#include "helio/core/image.hpp"
#include "helio/platform/detail/gamepads.hpp"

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

  /// The mouse reports its position unless it is captured, and its motion unless it waits to be.
  void set_cursor(Cursor cursor);
  /// While there is an area, what is typed is reported as text, and an input method or a screen
  /// keyboard opens beside it. It is left, top, width and height, in pixels.
  void take_text(std::optional<Vec4> area);
  void rumble(std::size_t pad, const Rumble& rumble) { pads_.rumble(pad, rumble); }

  /// The instance extensions that `create_vulkan_surface` needs.
  [[nodiscard]] static std::span<const char* const> vulkan_extensions();
  /// Takes a `VkInstance` and gives a `VkSurfaceKHR`, which the caller destroys.
  [[nodiscard]] Result<void*> create_vulkan_surface(void* instance) const;

 private:
  explicit Window(SDL_Window* window) : window_(window) {}

  void handle(const SDL_Event& event, std::vector<DeviceEvent>& events);
  void handle_key(const SDL_Event& event, std::vector<DeviceEvent>& events);
  void handle_mouse(const SDL_Event& event, std::vector<DeviceEvent>& events);
  void handle_finger(const SDL_Event& event, std::vector<DeviceEvent>& events);
  [[nodiscard]] bool captured() const;

  SDL_Window* window_;
  detail::Gamepads pads_;
  std::array<std::uint64_t, max_devices> fingers_{};  ///< SDL's ids, of which none is zero.
  Cursor cursor_ = Cursor::Free;
  bool was_captured_ = false;
  std::optional<Vec4> text_area_;
  bool close_requested_ = false;
};

}  // namespace helio
