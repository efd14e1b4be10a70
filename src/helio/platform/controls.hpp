// The keys, buttons and axes of the keyboard, mouse, gamepad and touch screen, and their names in
// files.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "helio/core/error.hpp"
#include "helio/core/math.hpp"

namespace helio {

enum class ControlKind : std::uint8_t {
  Button,    ///< 0 or 1, in x.
  Trigger,   ///< 0 to 1, in x.
  Stick,     ///< -1 to 1 in x (right) and y (up).
  Motion,    ///< A change, which adds up: pixels right and down, or wheel steps.
  Position,  ///< Pixels right and down from the picture's top left.
  Text,      ///< It has no value, but `DeviceEvent::text`.
};

/// The keyboard and the mouse count as one, since one player has a hand on each.
enum class DeviceKind : std::uint8_t { Keys, Pad, Touch };

struct ControlInfo {
  std::string_view name;  ///< Such as "key/space". Keys are named by their place on a US keyboard.
  ControlKind kind;
  DeviceKind device;
};

/// An index into `all_controls()`. It may change between releases: files hold names.
using Control = std::uint16_t;

std::span<const ControlInfo> all_controls();
/// The error suggests a spelling.
Result<Control> find_control(std::string_view name);
/// What a player calls it, such as "Left Shift". Once a window is open, a key that types a letter
/// is called as the keyboard's own layout has it.
std::string label_of(Control control);

/// How many gamepads, and how many fingers, are told apart.
inline constexpr std::size_t max_devices = 10;
/// The position of a mouse that has left the window, or is captured.
inline constexpr Vec2 nowhere{-1, -1};

/// A control has a new value.
struct DeviceEvent {
  Control control = 0;
  Vec2 value{0};
  std::uint8_t device = 0;  ///< Which gamepad or finger, from 0. A new one has the lowest free.
  std::string text;         ///< UTF-8.

  [[nodiscard]] const ControlInfo& info() const { return all_controls()[control]; }
  [[nodiscard]] bool is(std::string_view name) const { return info().name == name; }
};

/// The strengths of a gamepad's two motors, from 0 to 1.
struct Rumble {
  float low = 0.5F;
  float high = 0.5F;
  float seconds = 0.2F;
};

enum class Cursor : std::uint8_t {
  Auto,  ///< Free until a click captures it.
  Free,
  Hidden,
  Captured,  ///< Hidden and held in the window. Escape lets it go, until the next click.
};

}  // namespace helio
