#include "helio/platform/detail/gamepads.hpp"

#include <algorithm>

#include <SDL3/SDL.h>

#include "helio/platform/detail/sdl_controls.hpp"

namespace helio::detail {

void Gamepads::handle(const SDL_Event& event, std::vector<DeviceEvent>& events) {
  if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
    plug(event.gdevice.which, events);
    return;
  }
  if (event.type < SDL_EVENT_GAMEPAD_AXIS_MOTION || event.type > SDL_EVENT_GAMEPAD_REMOVED) {
    return;
  }
  // Each of these events starts as `gdevice` does.
  SDL_Gamepad* const pad = SDL_GetGamepadFromID(event.gdevice.which);
  const std::uint8_t number = number_of(pad);
  if (pad == nullptr || number == max_devices) {
    return;
  }
  if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
    release(number, events);
    report(Source::PadPlug, 0, {.value = level(false), .device = number}, events);
    SDL_CloseGamepad(std::exchange(pads_[number].handle, nullptr));
  } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
    const float value = static_cast<float>(event.gaxis.value) / SDL_JOYSTICK_AXIS_MAX;
    move_axis(number, event.gaxis.axis, std::max(value, -1.0F), events);
  } else {
    report(Source::PadButton, event.gbutton.button,
           {.value = level(event.gbutton.down), .device = number}, events);
  }
}

std::uint8_t Gamepads::number_of(const SDL_Gamepad* handle) const {
  return static_cast<std::uint8_t>(std::ranges::find(pads_, handle, &Pad::handle) - pads_.begin());
}

void Gamepads::plug(std::uint32_t id, std::vector<DeviceEvent>& events) {
  const std::uint8_t number = number_of(nullptr);
  if (SDL_Gamepad* const pad = number != max_devices ? SDL_OpenGamepad(id) : nullptr) {
    pads_[number] = {pad};
    SDL_SetGamepadPlayerIndex(pad, number);  // Its lights.
    report(Source::PadPlug, 0, {.value = level(true), .device = number}, events);
  }
}

void Gamepads::move_axis(std::uint8_t number, int axis, float value,
                         std::vector<DeviceEvent>& events) {
  auto& axes = pads_[number].stick_axes;
  if (std::cmp_greater_equal(axis, axes.size())) {
    report(Source::PadTrigger, axis, {.value = {value, 0}, .device = number}, events);
    return;
  }
  axes[axis] = value;
  const int x_axis = axis & ~1;  // SDL numbers them left x, left y, right x, right y; y is down.
  report(Source::PadStick, x_axis, {.value = {axes[x_axis], -axes[x_axis + 1]}, .device = number},
         events);
}

void Gamepads::release(std::uint8_t number, std::vector<DeviceEvent>& events) {
  for (int axis = 0; axis < SDL_GAMEPAD_AXIS_COUNT; ++axis) {
    move_axis(number, axis, 0, events);
  }
  for (int button = 0; button < SDL_GAMEPAD_BUTTON_COUNT; ++button) {
    report(Source::PadButton, button, {.device = number}, events);
  }
}

void Gamepads::release_all(std::vector<DeviceEvent>& events) {
  for (const Pad& pad : pads_) {
    if (pad.handle != nullptr) {
      release(number_of(pad.handle), events);
    }
  }
}

void Gamepads::rumble(std::size_t number, const Rumble& rumble) {
  const auto strength = [](float share) { return static_cast<Uint16>(share * SDL_MAX_UINT16); };
  if (SDL_Gamepad* const pad = pads_[number].handle) {
    // To SDL, no time at all means no end.
    SDL_RumbleGamepad(pad, strength(rumble.low), strength(rumble.high),
                      std::max<Uint32>(static_cast<Uint32>(rumble.seconds * 1000), 1));
  }
}

}  // namespace helio::detail
