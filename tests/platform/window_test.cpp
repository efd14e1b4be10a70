// The devices of a real window on a virtual display.
#include "helio/platform/window.hpp"

#include <SDL3/SDL.h>

#include "helio/render/renderer.hpp"
#include "tests/support/virtual_display.hpp"
#include "tests/support/virtual_pad.hpp"

namespace helio::testing {
namespace {

/// Polls the window, and keeps each control's last value.
class Watcher {
 public:
  Watcher() {
    prepare_vulkan();
    window_ = must(Window::open("watched", {100, 100}));
  }

  /// Waits for the control to have this value.
  bool sees(std::string_view control, Vec2 value, std::uint8_t device = 0) {
    return eventually([&] {
      std::vector<DeviceEvent> events;
      window().poll(events);
      for (const DeviceEvent& event : events) {
        last_[{event.info().name, event.device}] = event.value;
      }
      return last_.contains({control, device}) && last_[{control, device}] == value;
    });
  }

  Window& window() { return *window_; }

 private:
  std::unique_ptr<Window> window_;
  std::map<std::pair<std::string_view, std::uint8_t>, Vec2> last_;
};

TEST(Devices, AKeyThatIsHeldWhenTheFocusGoesIsReleased) {
  HELIO_NEED_DISPLAY(display);
  Watcher watcher;
  ASSERT_TRUE(display.xdotool("search --name watched windowfocus --sync keydown w"));
  EXPECT_TRUE(watcher.sees("key/w", {1, 0}));
  ASSERT_TRUE(display.xdotool("search --name watched windowunmap"));
  EXPECT_TRUE(watcher.sees("key/w", {0, 0}));
}

TEST(Devices, OnADesktopScaledToTwiceTheSizeAWindowHasTwiceThePixelsEachWay) {
  HELIO_NEED_DISPLAY(display);
  prepare_vulkan();
  SDL_SetHint(SDL_HINT_VIDEO_X11_SCALING_FACTOR, "2");
  const Extent size = must(Window::open("sharp", {160, 90}))->size();
  SDL_ResetHint(SDL_HINT_VIDEO_X11_SCALING_FACTOR);
  EXPECT_EQ(size.width, 320);
  EXPECT_EQ(size.height, 180);
}

TEST(Devices, GamepadsReportUnderTheirNumbersAndOneThatIsPulledOutLetsGo) {
  HELIO_NEED_DISPLAY(display);
  Watcher watcher;
  std::optional<VirtualPad> first(std::in_place);
  ASSERT_TRUE(watcher.sees("pad/connected", {1, 0}));
  VirtualPad second;
  ASSERT_TRUE(watcher.sees("pad/connected", {1, 0}, 1));

  first->set(SDL_GAMEPAD_BUTTON_SOUTH, true);
  first->set(SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
  second.set(SDL_GAMEPAD_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
  second.set(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, SDL_JOYSTICK_AXIS_MAX);
  EXPECT_TRUE(watcher.sees("pad/south", {1, 0}));
  EXPECT_TRUE(watcher.sees("pad/left_stick", {0, 1}));
  EXPECT_TRUE(watcher.sees("pad/right_stick", {1, 0}, 1));
  EXPECT_TRUE(watcher.sees("pad/right_trigger", {1, 0}, 1));

  watcher.window().rumble(1, {.low = 1, .high = 0.5F, .seconds = 60});
  EXPECT_EQ(second.motors, (std::pair<Uint16, Uint16>(65535, 32767)));
  EXPECT_EQ(first->motors.first, 0);

  first.reset();
  EXPECT_TRUE(watcher.sees("pad/connected", {0, 0}));
  EXPECT_TRUE(watcher.sees("pad/south", {0, 0}));
  EXPECT_TRUE(watcher.sees("pad/left_stick", {0, 0}));
  EXPECT_TRUE(watcher.sees("pad/right_stick", {1, 0}, 1));
  first.emplace();
  EXPECT_TRUE(watcher.sees("pad/connected", {1, 0}));
}

TEST(Devices, FingersAreNumberedAndPlacedInPixels) {
  HELIO_NEED_DISPLAY(display);
  Watcher watcher;
  const auto push = [](SDL_EventType type, SDL_FingerID finger, float x) {
    SDL_Event event{.tfinger = {.type = type, .fingerID = finger, .x = x, .y = 0.5F}};
    SDL_PushEvent(&event);
  };
  push(SDL_EVENT_FINGER_DOWN, 70, 0.25F);
  push(SDL_EVENT_FINGER_DOWN, 31, 0.5F);
  push(SDL_EVENT_FINGER_MOTION, 31, 0.75F);
  push(SDL_EVENT_FINGER_UP, 70, 0.25F);
  EXPECT_TRUE(watcher.sees("touch/position", {75, 50}, 1));
  EXPECT_TRUE(watcher.sees("touch/contact", {1, 0}, 1));
  EXPECT_TRUE(watcher.sees("touch/contact", {0, 0}, 0));
}

TEST(Devices, ACapturedCursorHasNoPositionUntilEscape) {
  HELIO_NEED_DISPLAY(display);
  Watcher watcher;
  ASSERT_TRUE(
      display.xdotool("search --name watched windowfocus --sync mousemove --window %1 30 40"));
  EXPECT_TRUE(watcher.sees("mouse/position", {30, 40}));
  watcher.window().set_cursor(Cursor::Captured);
  EXPECT_TRUE(watcher.sees("mouse/position", nowhere));
  ASSERT_TRUE(display.xdotool("key Escape"));
  EXPECT_TRUE(watcher.sees("key/escape", {0, 0}));
  ASSERT_TRUE(display.xdotool("search --name watched mousemove --window %1 70 20"));
  EXPECT_TRUE(watcher.sees("mouse/position", {70, 20}));
}

}  // namespace
}  // namespace helio::testing
