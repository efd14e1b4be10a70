// Operates the UI by keyboard and gamepad. Its controls are fixed, so that no rebinding can lock a
// player out of the menu that would undo it.
#pragma once

#include <bitset>

#include "helio/ui/detail/screen.hpp"

namespace helio::ui {

enum class Command : std::uint8_t {
  // These repeat while they are held.
  Left,
  Right,
  Up,
  Down,
  Next,
  Backspace,
  Delete,

  Home,
  End,
  Accept,
  Back,
};

class Navigation {
 public:
  explicit Navigation(Screen& screen) : screen_(screen) {}

  /// Of an event of the keyboard or a gamepad: whether the UI takes it.
  bool takes(const DeviceEvent& event);
  /// Whether it would take a press of this control.
  [[nodiscard]] bool claims(const DeviceEvent& event) const;
  /// Call before each tick.
  void repeat();

 private:
  struct Held {
    Command command;
    Control control;
    std::uint8_t device;
    std::uint64_t since;
  };

  [[nodiscard]] bool engaged() const { return screen_.attention.focus || screen_.widgets.modal(); }
  bool take_text(const DeviceEvent& event);
  void tilt(const DeviceEvent& event);
  void begin(Command command, const DeviceEvent& event);
  void obey(Command command, bool by_key);
  /// These two say whether the focus had a use for the command.
  bool edit(Command command);
  bool adjust(int axis, float sign);
  /// Null if there is none.
  Entity neighbour(int axis, float sign);
  Entity next_in_order(bool backwards);

  Screen& screen_;
  std::optional<Held> held_;
  // The left one and the right one.
  std::bitset<2> shifts_;
  std::bitset<2> controls_;
  std::array<std::optional<Command>, max_devices> tilts_;
};

}  // namespace helio::ui
