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
#include "helio/platform/process.hpp"

struct SDL_Cursor;
struct SDL_Window;
union SDL_Event;

namespace helio {

enum class PointerShape : std::uint8_t { Arrow, Text, Hand, LeftRight, UpDown };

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

  /// Sleeps until there is something to `poll`, or `timeout` has passed. Says whether there is.
  static bool wait(Duration timeout);

  [[nodiscard]] bool close_requested() const { return close_requested_; }
  /// Forgets that it was asked to close.
  void stay_open() { close_requested_ = false; }
  /// How many pixels the desktop has for one of its own units.
  [[nodiscard]] float scale() const;
  /// In pixels. Empty while the window is minimised.
  [[nodiscard]] Extent size() const;

  void set_title(const std::string& title);
  /// It covers its display, at the display's own resolution. Alt+Enter switches this too.
  void set_fullscreen(bool on);
  [[nodiscard]] bool fullscreen() const;

  /// The mouse reports its position unless it is captured, and its motion unless it waits to be.
  void set_cursor(Cursor cursor);
  [[nodiscard]] bool captured() const;
  /// While there is an area, what is typed is reported as text, and an input method or a screen
  /// keyboard opens beside it. It is left, top, width and height, in pixels. If it `pastes`, Ctrl+V
  /// types what is on the clipboard.
  void take_text(std::optional<Vec4> area, bool pastes = true);
  void set_pointer_shape(PointerShape shape);
  [[nodiscard]] static std::string clipboard();
  static void set_clipboard(const std::string& content);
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

  SDL_Window* window_;
  detail::Gamepads pads_;
  std::array<std::uint64_t, max_devices> fingers_{};  ///< SDL's ids, of which none is zero.
  Cursor cursor_ = Cursor::Free;
  bool was_captured_ = false;
  std::optional<Vec4> text_area_;
  bool pastes_ = true;
  PointerShape shape_ = PointerShape::Arrow;
  SDL_Cursor* pointer_ = nullptr;
  bool close_requested_ = false;
};

}  // namespace helio
