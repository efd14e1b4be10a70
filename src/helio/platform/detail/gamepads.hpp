// The gamepads that are plugged in, each under the lowest number that was free when it came.
#pragma once

#include <array>
#include <vector>

#include "helio/platform/controls.hpp"

struct SDL_Gamepad;
union SDL_Event;

namespace helio::detail {

/// SDL closes them when its subsystem ends.
class Gamepads {
 public:
  /// Passes over events that are not of a gamepad.
  void handle(const SDL_Event& event, std::vector<DeviceEvent>& events);
  void release_all(std::vector<DeviceEvent>& events);
  /// Does nothing to one that is absent or has no motors.
  void rumble(std::size_t number, const Rumble& rumble);

 private:
  struct Pad {
    SDL_Gamepad* handle = nullptr;
    std::array<float, 4> stick_axes{};
  };

  /// `max_devices` if none has that handle.
  [[nodiscard]] std::uint8_t number_of(const SDL_Gamepad* handle) const;
  void plug(std::uint32_t id, std::vector<DeviceEvent>& events);
  void move_axis(std::uint8_t number, int axis, float value, std::vector<DeviceEvent>& events);
  void release(std::uint8_t number, std::vector<DeviceEvent>& events);

  std::array<Pad, max_devices> pads_;
};

}  // namespace helio::detail
