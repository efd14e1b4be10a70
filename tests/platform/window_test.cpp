// The devices of a real window on a virtual display.
#include "helio/platform/window.hpp"

#include <SDL3/SDL.h>

#include "helio/render/renderer.hpp"
#include "tests/support/virtual_display.hpp"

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
  bool sees(std::string_view control, Vec2 value) {
    return eventually([&] {
      std::vector<DeviceEvent> events;
      window_->poll(events);
      for (const DeviceEvent& event : events) {
        last_[all_controls()[event.control].name] = event.value;
      }
      return last_.contains(control) && last_[control] == value;
    });
  }

 private:
  std::unique_ptr<Window> window_;
  std::map<std::string_view, Vec2> last_;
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

TEST(Devices, AGamepadThatIsPluggedInReportsAndOneThatIsPulledOutLetsGo) {
  HELIO_NEED_DISPLAY(display);
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  Watcher watcher;
  SDL_VirtualJoystickDesc pad;
  SDL_INIT_INTERFACE(&pad);
  pad.type = SDL_JOYSTICK_TYPE_GAMEPAD;
  pad.naxes = SDL_GAMEPAD_AXIS_COUNT;
  pad.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
  const SDL_JoystickID id = SDL_AttachVirtualJoystick(&pad);
  SDL_Joystick* const joystick = SDL_OpenJoystick(id);
  ASSERT_NE(joystick, nullptr) << SDL_GetError();
  ASSERT_TRUE(display.xdotool("search --name watched windowfocus --sync keydown a"));
  ASSERT_TRUE(watcher.sees("key/a", {1, 0}));  // By now the window has met the gamepad.

  SDL_SetJoystickVirtualButton(joystick, SDL_GAMEPAD_BUTTON_SOUTH, true);
  SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
  SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
  SDL_SetJoystickVirtualAxis(joystick, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, SDL_JOYSTICK_AXIS_MAX);
  EXPECT_TRUE(watcher.sees("pad/south", {1, 0}));
  EXPECT_TRUE(watcher.sees("pad/left_stick", {0, 1}));
  EXPECT_TRUE(watcher.sees("pad/right_stick", {1, 0}));
  EXPECT_TRUE(watcher.sees("pad/right_trigger", {1, 0}));

  SDL_DetachVirtualJoystick(id);
  EXPECT_TRUE(watcher.sees("pad/south", {0, 0}));
  EXPECT_TRUE(watcher.sees("pad/left_stick", {0, 0}));
  SDL_CloseJoystick(joystick);
}

}  // namespace
}  // namespace helio::testing
